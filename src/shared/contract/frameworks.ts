import { z } from 'zod';
import { count, id, priority } from './fields.ts';
import { defineRoute } from './route.ts';

export const CONTROL_STATUSES = [
  'failing',
  'notChecked',
  'exempted',
  'passing',
  'notAssessed',
] as const;

export type ControlStatus = (typeof CONTROL_STATUSES)[number];

export const CONTROL_LABELS: Record<ControlStatus, string> = {
  failing: 'Failing',
  notChecked: 'Not fully checked',
  exempted: 'Exempted',
  passing: 'Passing',
  notAssessed: 'Not assessed',
};

const status = z.enum(CONTROL_STATUSES);

const control = z.object({
  id: z.string(),
  title: z.string().nullable().describe('In our own words; only SOC 2 criteria have one.'),
  section: z.string(),
  status: status.describe('The worst of its rules. With none that applies, it is not assessed.'),
  ruleCount: count.describe('Rules that bear on it, whether or not they apply to the company.'),
  rules: z
    .array(
      z.object({
        ruleCode: z.string(),
        title: z.string(),
        priority,
        status,
        isOff: z.boolean(),
        isSelfReported: z.boolean(),
        failing: count,
        opportunityId: id.nullable().describe('Its highest ranked.'),
      }),
    )
    .describe('Those that apply, the worst first.'),
});

export type Control = z.infer<typeof control>;

const framework = z.object({
  key: z.string(),
  name: z.string(),
  isModelMade: z.boolean().describe('Its mapping is guidance that a model wrote.'),
  counts: z.record(status, count),
  controls: z.array(control),
});

export type Framework = z.infer<typeof framework>;

export const listFrameworks = defineRoute({
  method: 'GET',
  path: '/api/v1/frameworks',
  summary: "The company's findings by control of CIS, SCuBA and SOC 2",
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({ data: z.array(framework) }),
});
