import { z } from 'zod';
import { getCompany } from './company.ts';
import { member } from './member.ts';
import { defineRoute } from './route.ts';

// Each part is the route that serves it: gzipped JSON, in a file named after its revision.
export { alertsPart } from '../offline/alerts.ts';
export { assetsPart } from '../offline/assets.ts';
export { checklistsPart } from '../offline/checklists.ts';
export { devicesPart } from '../offline/devices.ts';
export { findingsPart } from '../offline/findings.ts';
export { overviewPart } from '../offline/overview.ts';
export { peoplePart } from '../offline/people.ts';
export { portfolioPart } from '../offline/portfolio.ts';
export { sharedReportsPart, trustPart } from '../offline/trust.ts';

export const listRevisions = defineRoute({
  method: 'GET',
  path: '/api/v1/user/sync',
  summary:
    'For offline review: every company that the user may enter, and what they may keep of it',
  access: 'user',
  input: z.object({}),
  output: z.object({
    member,
    companies: z.array(
      z.object({
        company: getCompany.output,
        revisions: z
          .record(z.string(), z.string())
          .describe('By part. A revision has no order: fetch the part when it differs.'),
      }),
    ),
  }),
});

export type Manifest = z.infer<typeof listRevisions.output>;
