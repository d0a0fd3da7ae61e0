import { z } from 'zod';
import { done, platformCode, priority, requiredText, ruleCode, time } from './fields.ts';
import { defineRoute } from './route.ts';

const scope = z
  .enum(['company', 'clients'])
  .default('company')
  .describe("`clients` is a provider's choice for all its clients, and not for itself.");

export const ruleSetting = z.object({
  ruleCode: z.string(),
  title: z.string(),
  usualPriority: priority,
  priority: priority.nullable().describe('Null if the rule is switched off.'),
  reason: z.string(),
  isFromProvider: z.boolean(),
  setBy: z.string().describe("A person's name, or the provider's."),
  setAt: time,
});

export type RuleSetting = z.infer<typeof ruleSetting>;

export const getRuleSettings = defineRoute({
  method: 'GET',
  path: '/api/v1/rule-settings',
  summary: 'Every rule, with the priority that the company or its provider gave it',
  access: ['ADMIN'],
  input: z.object({ scope }),
  output: z.object({
    data: z.array(
      z.object({
        ruleCode: z.string(),
        title: z.string(),
        platform: platformCode,
        usualPriority: priority,
        setting: ruleSetting.nullable(),
      }),
    ),
  }),
});

export const setRulePriority = defineRoute({
  method: 'PUT',
  path: '/api/v1/rule-settings/:ruleCode',
  summary: "Change a rule's priority, or switch it off",
  access: ['ADMIN'],
  input: z.object({
    ruleCode,
    scope,
    priority: ruleSetting.shape.priority,
    reason: requiredText('A reason is required!', 500),
  }),
  output: done,
});

export const resetRulePriority = defineRoute({
  method: 'DELETE',
  path: '/api/v1/rule-settings/:ruleCode',
  summary: "Go back to the provider's priority for a rule, or else to its usual one",
  access: ['ADMIN'],
  input: z.object({ ruleCode, scope }),
  output: done,
});
