import { z } from 'zod';
import { count, time } from './fields.ts';
import { integrationAccount } from './integrations.ts';
import { opportunity, priorityCounts } from './opportunities.ts';
import { defineRoute } from './route.ts';

export const score = z.int().min(0).max(100).nullable();

export const grade = z.object({
  letter: z.enum(['A+', 'A', 'B', 'C']).nullable(),
  atBest: z.boolean().describe('Something unread could lower it.'),
  label: z.string().describe('"B", "B at best" or "Not graded".'),
  isStale: z.boolean().describe('A source was last read over seven days ago.'),
});

export const coverage = z
  .object({ read: count, total: count })
  .describe('Opportunities fully read.');

export const getDashboard = defineRoute({
  method: 'GET',
  path: '/api/v1/dashboard',
  summary: "The company's grade, coverage, trend, next fixes and sources",
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    grade,
    score,
    coverage,
    checkedAt: time.nullable().describe('The oldest of the last scans of the sources.'),
    assets: count,
    findings: z.object({ failing: count, passing: count, exempted: count, unknown: count }),
    open: priorityCounts,
    trend: z
      .array(z.object({ date: z.iso.date(), score, open: priorityCounts }))
      .describe('Each UTC day of the last 30, from the first scan on.'),
    fixNext: z.array(opportunity),
    sources: z.array(integrationAccount),
  }),
});
