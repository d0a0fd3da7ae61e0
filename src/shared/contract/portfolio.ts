import { z } from 'zod';
import { coverage, grade, score } from './dashboard.ts';
import { count, done, id, platformCode, priority, time } from './fields.ts';
import { priorityCounts } from './opportunities.ts';
import { defineRoute } from './route.ts';

const asProvider = { access: ['ADMIN'], ownCompanyOnly: true } as const;

const posture = z.object({
  grade,
  score,
  coverage,
  trend: z.array(score).describe('The score on each of the last 30 days, oldest first.'),
  open: priorityCounts,
  connections: count,
  brokenConnections: count,
  scanning: count.describe('Scans that are queued or running.'),
  lastScanAt: time.nullable().describe('The oldest of the last scans of its sources.'),
});

const client = z.object({
  id,
  name: z.string(),
  logo: id.nullable().describe('An image id.'),
  inviteId: id.describe('Names the link to the provider, for manage-company/remove.'),
  hasMembers: z.boolean(),
  analystIds: z.array(id),
  isMuted: z.boolean().describe('For the caller.'),
  posture: posture.nullable().describe('Null if not asked for, or if its plan has no findings.'),
});

export type Client = z.infer<typeof client>;

export const listClients = defineRoute({
  method: 'GET',
  path: '/api/v1/company/managed-companies',
  summary: "A provider's clients, by name",
  ...asProvider,
  input: z.object({
    isIncludedOpportunity: z.union([z.boolean(), z.stringbool()]).default(true),
  }),
  output: z.object({ currentImpersonatedCompanyId: id.nullable(), companies: z.array(client) }),
});

export const listPortfolioRules = defineRoute({
  method: 'GET',
  path: '/api/v1/company/managed-companies/rules',
  summary: 'Each rule that some client fails or could not be checked on, by priority and reach',
  ...asProvider,
  input: z.object({}),
  output: z.object({
    data: z.array(
      z.object({
        rule_code: z.string(),
        rule_display_name: z.string(),
        rule_priority_id: priority,
        platform: platformCode,
        failing: z.array(
          z.object({ companyId: id, assets: count, oppo_id: id.describe('Its worst account.') }),
        ),
        notChecked: z.array(id).describe('Clients with no known failure and something unread.'),
      }),
    ),
  }),
});

export const scanClients = defineRoute({
  method: 'POST',
  path: '/api/v1/company/managed-companies/scan',
  summary: 'Queue a scan of every account of these clients, or of all',
  ...asProvider,
  needsSubscription: true,
  input: z.object({ clientIds: z.array(id).max(10_000).optional() }),
  output: z.object({
    clients: count,
    accounts: count,
    skipped: count.describe('Clients whose plan or subscription allows no scan.'),
  }),
});

export const cancelClientScans = defineRoute({
  method: 'DELETE',
  path: '/api/v1/company/managed-companies/scan',
  summary: "Cancel every client's queued and running scans",
  ...asProvider,
  input: z.object({}),
  output: done,
});

export const updateClient = defineRoute({
  method: 'PUT',
  path: '/api/v1/company/managed-companies/:clientId',
  summary: 'Assign a client to analysts, who alone are then notified, or mute it for the caller',
  ...asProvider,
  input: z.object({
    clientId: id,
    analystIds: z.array(id).max(200).optional(),
    isMuted: z.boolean().optional(),
  }),
  output: done,
});
