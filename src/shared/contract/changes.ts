import { z } from 'zod';
import { gapSchema } from '../domain/verdict.ts';
import { count, id, page, platformCode, priority, time } from './fields.ts';
import { defineRoute } from './route.ts';

export const CHANGE_KINDS = ['new', 'back', 'fixed', 'unchecked'] as const;

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const CHANGE_LABELS: Record<ChangeKind, string> = {
  new: 'New',
  back: 'Back again',
  fixed: 'Fixed',
  unchecked: 'No longer checkable',
};

export const HISTORY_DAYS = 400;

export const findingState = z.object({
  state: z.enum(['fail', 'pass', 'gone', 'none']).describe('The last known one.'),
  evidence: z.string(),
  gap: gapSchema.nullable(),
});

export type FindingState = z.infer<typeof findingState>;

const factChange = z
  .object({ name: z.string(), before: z.string().nullable(), after: z.string().nullable() })
  .describe('Values are JSON, cut at 2,000 characters; null where the fact was not there.');

export type FactChange = z.infer<typeof factChange>;

const change = z.object({
  id,
  at: time,
  kind: z.enum(CHANGE_KINDS),
  oppo_id: id,
  rule_code: z.string(),
  title: z.string(),
  priority,
  platform: platformCode,
  account_name: z.string(),
  asset_id: id,
  asset_name: z.string(),
  isAssetGone: z.boolean(),
  before: findingState.nullable(),
  after: findingState,
  facts: z.array(factChange).describe('Those of the asset that changed in the same scan.'),
});

export type Change = z.infer<typeof change>;

const period = {
  from: z.iso.date().optional().describe('A UTC day; by default six days before `to`.'),
  to: z.iso.date().optional().describe('A UTC day, which is included; by default today.'),
};

export const getChangeSummary = defineRoute({
  method: 'GET',
  path: '/api/v1/changes/summary',
  summary: 'How many findings changed between two days, and how long the fixes took',
  access: ['ADMIN'],
  input: z.object(period),
  output: z.object({
    from: z.iso.date(),
    to: z.iso.date(),
    keptFrom: z.iso.date().describe('History before this day is deleted.'),
    totals: z.record(z.enum(CHANGE_KINDS), count),
    timeToFix: z.array(z.object({ priority, fixed: count, meanDays: z.number() })),
  }),
});

export type ChangeSummary = z.infer<typeof getChangeSummary.output>;

export const listChanges = defineRoute({
  method: 'GET',
  path: '/api/v1/changes',
  summary: 'The findings that changed in one way between two days, newest first',
  access: ['ADMIN'],
  input: z.object({
    ...period,
    kind: z.enum(CHANGE_KINDS).default('new'),
    limit: page.limit,
    cursor: page.cursor,
  }),
  output: z.object({ data: z.array(change), nextCursor: z.string().nullable() }),
});

const timelineEntry = z.object({
  id,
  at: time,
  kind: z.enum([...CHANGE_KINDS, 'checked', 'exempted', 'restored', 'seen', 'changed', 'deleted']),
  title: z.string().nullable().describe("The rule's, unless it is about the asset itself."),
  detail: z.string(),
  facts: z.array(factChange),
});

export type TimelineEntry = z.infer<typeof timelineEntry>;

export const getAssetTimeline = defineRoute({
  method: 'GET',
  path: '/api/v1/assets/:id/timeline',
  summary: 'What happened to an asset and its findings, newest first',
  access: ['ADMIN'],
  input: z.object({ id, limit: page.limit, cursor: page.cursor }),
  output: z.object({ data: z.array(timelineEntry), nextCursor: z.string().nullable() }),
});
