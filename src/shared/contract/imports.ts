import { z } from 'zod';
import { IMPORT_PLATFORMS } from '../domain/platform.ts';
import { count, id, requiredText, text, time, uploadedContent } from './fields.ts';
import { defineRoute } from './route.ts';

export const RESULT_LIMITS = {
  megabytes: 1024,
  /** Of one result, or of a SCuBA report without its raw settings. */
  recordMegabytes: 32,
  recordValues: 1_000_000,
  depth: 100,
  accounts: 10_000,
  findings: 1_000_000,
  /** Of a company, over all its imports. */
  rules: 5000,
  /** On one server process. */
  atOnce: 2,
} as const;

const verdictCounts = z.object({ fail: count, pass: count, unknown: count });

export type VerdictCounts = z.infer<typeof verdictCounts>;

const importOutcome = z.object({
  results: verdictCounts.describe('As the file lists them, before twins are joined.'),
  accounts: z.array(
    z.object({
      integrationId: id,
      platform: z.enum(IMPORT_PLATFORMS),
      accountId: z.string(),
      name: z.string(),
      madeAt: time.describe('Of its newest result.'),
      isRepeat: z.boolean().describe('These results were imported before, so nothing was done.'),
      isOlder: z.boolean().describe('Newer results were there already, and they stand.'),
      opened: count,
      closed: count,
    }),
  ),
});

export type ImportOutcome = z.infer<typeof importOutcome>;

export const importResults = defineRoute({
  method: 'POST',
  path: '/api/v1/imports',
  summary: 'Import the results of Prowler, ScubaGear, ScubaGoggles or Nuclei, or any OCSF findings',
  access: ['ADMIN'],
  needsSubscription: true,
  notInSample: true,
  kind: 'upload',
  mostMegabytes: RESULT_LIMITS.megabytes,
  input: z.object({
    content: uploadedContent,
    fileName: requiredText('Name the file.', 255).default('The file'),
    account: text(200).optional().describe('For results that name no account.'),
    modifiedAt: time.optional().describe('For results that carry no time. By default, now.'),
  }),
  output: importOutcome,
});
