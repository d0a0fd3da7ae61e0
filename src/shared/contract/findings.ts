import { z } from 'zod';
import { gapSchema, VERDICTS } from '../domain/verdict.ts';
import {
  count,
  externalId,
  id,
  page,
  platformCode,
  requiredText,
  ruleCode,
  text,
  time,
} from './fields.ts';
import { defineRoute } from './route.ts';

export const FINDING_TABS = ['nonCompliant', 'compliant', 'exemptions', 'notChecked'] as const;

export type FindingTab = (typeof FINDING_TABS)[number];

const finding = z.object({
  id: id.describe('The same in every tab; Restore takes it.'),
  asset_id: id,
  asset_external_id: z.string(),
  name: z.string(),
  type: z.string(),
  region: z.string().nullable(),
  platform: platformCode,
  rule_code: z.string(),
  evidence: z.string().describe('Of the last known verdict; empty if there never was one.'),
  gap: gapSchema.nullable().describe('Why the last scan could not tell.'),
  created_at: time.describe('When it was exempted, or else when it reached its state.'),
  fixed_at: time.nullable().describe('Null for an asset that never failed.'),
  due_at: time.optional().describe('Of a non-compliant one, by its priority.'),
  assignee: z.object({ userId: id, name: z.string() }).optional(),
  reason: z.string().nullable(),
  first_name: z.string().nullable(),
  last_name: z.string().nullable(),
  expires_at: time.nullable(),
});

export type Finding = z.infer<typeof finding>;

export const listFindings = defineRoute({
  method: 'GET',
  path: '/api/v1/opportunity/assets',
  summary:
    "An opportunity's assets, by tab. One last seen failing stays non-compliant while unread",
  access: ['ADMIN'],
  input: z.object({
    ruleCode,
    integrationId: id,
    tab: z.enum(FINDING_TABS).optional().describe('Fill only this list; a cursor needs it.'),
    ...page,
  }),
  output: z.object({
    data: z.record(z.enum(FINDING_TABS), z.array(finding)),
    totals: z.record(z.enum(FINDING_TABS), count).describe('Of the assets that match the search.'),
    nextCursors: z.record(z.enum(FINDING_TABS), z.string().nullable()),
  }),
});

export const exemptionReason = requiredText('Exemption Reason is required!', 2000);

/** Every asset of one opportunity's tab that matches the search. */
const bulkFilter = z.object({ integrationId: id, ruleCode, search: text(200).optional() });

export const acceptFindings = defineRoute({
  method: 'POST',
  path: '/api/v1/ignoredAssets',
  summary: 'Exempt failing assets, listed or by filter; all of them or none',
  access: ['ADMIN'],
  input: z.object({
    ignoredAssets: z
      .array(
        z.object({ externalId, ruleCode, reason: exemptionReason, integrationId: id.optional() }),
      )
      .max(1000)
      .optional(),
    integrationId: id.optional().describe('For listed assets that name none.'),
    filter: bulkFilter.extend({ reason: exemptionReason }).optional(),
    expiresAt: time
      // Later times have no four-digit year in UTC, so they could not be listed again.
      .refine(
        (value) => !(Date.parse(value) >= Date.UTC(10_000, 0)),
        'Choose an earlier expiry date, or none.',
      )
      .optional(),
  }),
  output: z.object({ ids: z.array(id) }),
});

export const restoreFindings = defineRoute({
  method: 'POST',
  path: '/api/v1/ignoredAssets/delete',
  summary: 'End exemptions, listed or by filter',
  access: ['ADMIN'],
  input: z.object({
    ids: z.array(id).max(1000).optional(),
    integrationId: id.optional(),
    filter: bulkFilter.optional(),
  }),
  output: z.object({ ids: z.array(id) }),
});

export const verifyFix = defineRoute({
  method: 'POST',
  path: '/api/v1/opportunity/verify',
  summary: 'Reread what one rule needs, for one asset or all, and store the result',
  access: ['ADMIN'],
  needsSubscription: true,
  input: z.object({ integrationId: id, ruleCode, externalId: externalId.optional() }),
  output: z.object({
    verdict: z
      .enum([...VERDICTS, 'gone'])
      .describe('gone: the asset was deleted, or the rule no longer applies to it.'),
    message: z.string().describe('The outcome, fit to show to a user.'),
    closed: count.describe('Findings that this check closed.'),
  }),
});

export function byTab<Value>(valueOf: (tab: FindingTab) => Value): Record<FindingTab, Value> {
  return {
    nonCompliant: valueOf('nonCompliant'),
    compliant: valueOf('compliant'),
    exemptions: valueOf('exemptions'),
    notChecked: valueOf('notChecked'),
  };
}
