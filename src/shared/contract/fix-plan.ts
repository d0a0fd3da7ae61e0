import { z } from 'zod';
import { grade, score } from './dashboard.ts';
import { count, id, platformCode, priority, ruleCode, text } from './fields.ts';
import { defineRoute } from './route.ts';

const standing = z.object({ score, grade: grade.omit({ isStale: true }) });

const action = z.object({
  oppo_id: id.describe('The opportunity whose fix steps make the change.'),
  rule_code: z.string(),
  title: z.string(),
  has_remediation_steps: z.boolean(),
  platform: platformCode,
  integration_id: id,
  account_name: z.string(),
  priority: priority.describe('The most urgent among what it closes.'),
  closes: z.array(z.object({ oppo_id: id, title: z.string(), findings: count })),
  overridesExempted: count.describe('Exempted findings that the change would close as well.'),
  changes: count.describe('How many settings or assets must be changed.'),
  effort: z.enum(['small', 'medium', 'large']),
  points: z.number().describe('What it adds to the score, before rounding.'),
  after: standing.describe('With this action and all those before it done.'),
});

export type FixAction = z.infer<typeof action>;

export const getFixPlan = defineRoute({
  method: 'GET',
  path: '/api/v1/fix-plan',
  summary: 'The actions that raise the score most, and the fewest that reach the next grade',
  access: ['ADMIN'],
  input: z.object({}),
  output: standing.extend({
    byScore: z.array(action).describe('The first 25.'),
    toNextGrade: z.object({
      actions: z.array(action).describe('The first 100.'),
      total: count,
      after: standing,
    }),
  }),
});

export type FixPlan = z.infer<typeof getFixPlan.output>;

export const listAssignees = defineRoute({
  method: 'GET',
  path: '/api/v1/fix-plan/assignees',
  summary: "Who can be given a finding: the company's admins, and those of its providers",
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    data: z.array(z.object({ userId: id, name: z.string(), provider: z.string().nullable() })),
  }),
});

export const assignFindings = defineRoute({
  method: 'POST',
  path: '/api/v1/fix-plan/assignments',
  summary: "Assign an opportunity's failing findings: those listed, or all that match the search",
  access: ['ADMIN'],
  input: z.object({
    integrationId: id,
    ruleCode,
    ids: z.array(id).min(1).max(1000).optional(),
    search: text(200).optional(),
    userId: id.nullable().describe('Null leaves them unassigned.'),
  }),
  output: z.object({ findings: count }),
});
