import { z } from 'zod';
import { requiredText } from './fields.ts';
import { dkimSelectors, integrationAccount } from './integrations.ts';
import { defineRoute } from './route.ts';

export const addMailDomain = defineRoute({
  method: 'POST',
  path: '/api/v1/company/mail-domains',
  summary: "Check a domain's mail DNS from now on, starting at once",
  access: ['ADMIN'],
  needsSubscription: true,
  notInSample: true,
  input: z.object({
    domain: requiredText('Domain is required!', 2048).describe('A URL or address also does.'),
    dkimSelectors: dkimSelectors.optional(),
  }),
  output: integrationAccount,
});
