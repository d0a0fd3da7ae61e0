import { z } from 'zod';
import { PLAN_TYPES, SUBSCRIPTION_STATUSES } from '../domain/plan.ts';
import { ROLES } from '../domain/role.ts';
import { companyName } from './auth.ts';
import { count, id } from './fields.ts';
import { SCAN_INTERVALS } from './integrations.ts';
import { companyType } from './member.ts';
import { defineRoute } from './route.ts';

export const quotas = z.object({
  connections: count.describe('Accounts per platform.'),
  members: count.describe('Open invites count too.'),
  clients: count,
});

export type Quotas = z.infer<typeof quotas>;

export const plan = z.object({ id: z.string().min(1), type: z.enum(PLAN_TYPES), quotas });

export type Plan = z.infer<typeof plan>;

export const providerApplication = z.enum(['pending', 'approved', 'denied']);

/** Stands for a company's plan and subscription before an auditor, who sees the report alone. */
export const WITHHELD = 'withheld';

const company = z.object({
  id,
  name: z.string(),
  logo: id.nullable().describe('An image id.'),
  companyType,
  providerApplication: providerApplication.nullable(),
  numberOfEmployees: count.nullable(),
  defaultScanHours: z.literal(SCAN_INTERVALS).describe('The schedule of newly connected accounts.'),
  isSample: z.boolean(),
  role: z.enum(ROLES).describe("The caller's, here."),
  managedBy: z
    .object({ id, name: z.string() })
    .nullable()
    .describe("The caller's provider company, when they are here in company mode."),
  mayManageMembers: z.boolean().describe('A provider may only until its client has an admin.'),
  plan: plan
    .extend({
      status: z.enum([...SUBSCRIPTION_STATUSES, WITHHELD]),
      isLapsed: z.boolean(),
      manageUrl: z.url().nullable(),
    })
    .describe('For an auditor its id and status are `withheld`, and its quotas 0.'),
});

export type CompanyDetails = z.infer<typeof company>;

export const getCompany = defineRoute({
  method: 'GET',
  path: '/api/v1/company',
  summary: "The request's company, its plan, and the caller's place in it",
  access: ROLES,
  anyPlan: true,
  input: z.object({}),
  output: company,
});

export const updateCompany = defineRoute({
  method: 'PUT',
  path: '/api/v1/company',
  summary: "Change the company's name, size or default schedule",
  access: ['ADMIN'],
  anyPlan: true,
  ownCompanyOnly: true,
  notInSample: true,
  input: z.object({
    name: companyName.optional(),
    numberOfEmployees: count.max(10_000_000).nullable().optional(),
    defaultScanHours: z.literal(SCAN_INTERVALS).optional(),
  }),
  output: company,
});
