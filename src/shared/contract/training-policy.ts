import { z } from 'zod';
import { daysOf, FREQUENCIES } from '../domain/training.ts';
import { requiredText } from './fields.ts';
import { defineRoute } from './route.ts';
import { byAdmins } from './training.ts';

const REQUIRED = 'The answer to this question is required';

const span = z
  .string(REQUIRED)
  .regex(/^[^|]/, { error: REQUIRED, abort: true })
  .regex(/^0*[1-9]\d{0,8}\|(1|7|30)$/, { error: 'Enter a whole number, 1 or more.', abort: true })
  .refine((value) => daysOf(value) <= 365, 'Choose at most a year.')
  .describe('"number|unit", where the unit is 1 (days), 7 (weeks) or 30 (months).');

export const trainingPolicy = z.object({
  FREQUENCY: z.enum(FREQUENCIES, REQUIRED).describe('How far apart the lessons are scheduled.'),
  LATE_AFTER: span,
  REMIND_EVERY: span,
  LATE_ACTION: requiredText(REQUIRED, 1000).describe('Told to a late learner in each reminder.'),
  TIMES_LATE: requiredText(REQUIRED, 10)
    .regex(/^(0*[1-9]\d?)?$/, 'Enter a whole number from 1 to 99.')
    .describe('How many late lessons make non-compliance persistent.'),
  ESCALATION: requiredText(REQUIRED, 1000).describe('Told to the admins when it is.'),
});

export type TrainingPolicy = z.infer<typeof trainingPolicy>;

export const RECOMMENDED_POLICY: TrainingPolicy = {
  FREQUENCY: 'monthly',
  LATE_AFTER: '3|1',
  REMIND_EVERY: '1|7',
  LATE_ACTION:
    'Set aside five minutes of working time for each overdue lesson today. If something is in the way, tell your manager.',
  TIMES_LATE: '3',
  ESCALATION:
    'Their manager agrees a date with them within a week. If that is missed too, their access to sensitive systems is reviewed.',
};

const savedPolicy = z.object({ trainingPolicies: z.boolean(), data: trainingPolicy.nullable() });

export const getTrainingPolicy = defineRoute({
  method: 'GET',
  path: '/api/v1/training/policies',
  summary: "The company's training compliance policy, by policy code",
  ...byAdmins,
  input: z.object({}),
  output: savedPolicy,
});

export const saveTrainingPolicy = defineRoute({
  method: 'POST',
  path: '/api/v1/training/policies',
  summary: 'Save the training compliance policy. Due dates follow it at once',
  ...byAdmins,
  input: trainingPolicy,
  output: savedPolicy,
});
