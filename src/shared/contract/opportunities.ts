import { z } from 'zod';
import { AREA_NAMES } from '../domain/area.ts';
import { PRIORITY_NAMES } from '../domain/priority.ts';
import { EXPOSURES } from '../domain/verdict.ts';
import { commaList, count, id, platformCode, priority, time } from './fields.ts';
import { defineRoute } from './route.ts';

export const assignee = z.object({ userId: id, name: z.string(), findings: count });

export const opportunity = z.object({
  oppo_id: id,
  rule_code: z.string(),
  rule_display_name: z.string(),
  description: z.string(),
  important: z.string(),
  benchmarks: z.array(z.string()),
  rule_priority_id: priority,
  rule_priority_name: z.enum(PRIORITY_NAMES),
  usual_priority_id: priority
    .optional()
    .describe('Present if the company or its provider changed the priority.'),
  has_remediation_steps: z.boolean(),
  platform: platformCode,
  integration_id: id,
  account_id: z.string(),
  account_name: z.string(),
  asset_type: z.string(),
  asset_type_name: z.string(),
  isAccountLevel: z.boolean(),
  isSelfReported: z.boolean().describe('It rests on an answer to a checklist, not on a read.'),
  asset_external_id: z.string().nullable().describe('The first failing asset.'),
  resources: z
    .array(z.object({ asset_external_id: z.string(), name: z.string() }))
    .describe('The first 20 failing assets.'),
  assets_num: count.describe('Every asset that the rule applies to.'),
  integration_num_of_opps: count.describe('Open opportunities of the same account.'),
  counts: z.object({ failing: count, passing: count, exempted: count, unknown: count }),
  exposure: z.enum(EXPOSURES),
  status: z.literal([0, 1]).describe('0 is New: opened less than a day ago.'),
  prioritiesStatus: z.literal('New').nullable(),
  label: z.enum(['Open', 'Closed', 'Not checked']),
  isCompliant: z.boolean(),
  configurationItemCaptureTime: time.describe('When it last opened, or was first checked.'),
  CT: time.describe('The same as configurationItemCaptureTime.'),
  rule: z.string().describe('The same as rule_code.'),
  source_platform_id: platformCode.describe('The same as platform.'),
  target_resource_id: z.string().nullable().describe('The same as asset_external_id.'),
  due_at: time.optional().describe('When the oldest of its failing findings is due.'),
  assignees: z.array(assignee).optional().describe('Of its failing findings, if any has one.'),
  lessons: z
    .array(z.string())
    .optional()
    .describe('In the list of opportunities: the overdue lessons of an open training one.'),
  rank: z.int().nullable().describe("Its place among all the company's open opportunities."),
  rankReasons: z.array(z.string()).describe('Why it ranks there, weightiest first.'),
});

export type Opportunity = z.infer<typeof opportunity>;

export const listOpportunities = defineRoute({
  method: 'GET',
  path: '/api/v1/opportunities',
  summary: 'Opportunities, ranked; one that was not fully read is never compliant',
  access: ['ADMIN'],
  input: z.object({ companyId: id.optional(), platforms: commaList(platformCode).optional() }),
  output: z.object({
    nonCompliant: z.array(opportunity),
    compliant: z.array(opportunity),
    notChecked: z.array(opportunity),
  }),
});

export const priorityCounts = z.object({
  FIX_IMMEDIATELY: count,
  FIX_WITHIN_A_WEEK: count,
  FIX_WITHIN_A_MONTH: count,
});

export type PriorityCounts = z.infer<typeof priorityCounts>;

export const getDailyReport = defineRoute({
  method: 'GET',
  path: '/api/v1/opportunity/dailyReport',
  summary: 'Open opportunities by priority, for each platform and UTC day since its first scan',
  access: ['ADMIN'],
  input: z.object({
    startTime: z.iso.date().optional().describe('By default six days ago; at most 366 days ago.'),
    platforms: commaList(platformCode).optional(),
    integrationIds: commaList(id).optional(),
    area: z.enum(AREA_NAMES).optional().describe('Only the rules that this page lists.'),
  }),
  output: z.object({
    data: z.array(
      z.object({ platform: platformCode, date: z.iso.date(), detailed_value: priorityCounts }),
    ),
  }),
});

export const listRules = defineRoute({
  method: 'GET',
  path: '/api/v1/rules',
  summary: 'What Parapet checks on a platform, most urgent first',
  access: 'user',
  input: z.object({ platform: platformCode }),
  output: z.object({
    data: z.array(
      opportunity.pick({
        rule_code: true,
        rule_display_name: true,
        rule_priority_id: true,
        rule_priority_name: true,
        isAccountLevel: true,
      }),
    ),
  }),
});
