import { z } from 'zod';
import { ALERT_LEVELS, TRIAGE_STATUSES } from '../domain/ransomware-alert.ts';
import { AGENT_STATES, paging } from './devices.ts';
import { count, id, requiredText, text, time } from './fields.ts';
import { integrationAccount } from './integrations.ts';
import { defineRoute } from './route.ts';

export const HALCYON_REGIONS = ['us', 'eu'] as const;

export type HalcyonRegion = (typeof HALCYON_REGIONS)[number];

const BOTH_FIELDS = 'Please enter both username and password';

/** Trimmed, because Halcyon refuses either with a space around it. */
const login = {
  username: requiredText(BOTH_FIELDS, 254),
  password: requiredText(BOTH_FIELDS, 256),
};

export const halcyonTenantId = text(36)
  .toLowerCase()
  .regex(/^([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})?$/, 'A tenant ID is a UUID.');

const signingIn = {
  method: 'POST',
  access: ['ADMIN'],
  needsSubscription: true,
  notInSample: true,
  output: integrationAccount,
} as const;

export const connectHalcyon = defineRoute({
  ...signingIn,
  path: '/api/v1/integrations/halcyon',
  summary: 'Connect a Halcyon tenant; the password is kept sealed, since its tokens last minutes',
  input: z.object({
    ...login,
    region: z.enum(HALCYON_REGIONS).default('us'),
    tenantId: halcyonTenantId.optional().describe("By default the user's own tenant."),
  }),
});

export const reauthHalcyon = defineRoute({
  ...signingIn,
  path: '/api/v1/integrations/halcyon/:id/reauth',
  summary: 'Replace the username and password of a Halcyon account',
  input: z.object({ id, ...login }),
});

export const syncHalcyon = defineRoute({
  method: 'POST',
  path: '/api/v1/integrations/halcyon/:id/sync',
  summary: 'Fetch the alerts and scan now; REAUTH_REQUIRED while the password is refused',
  access: ['ADMIN'],
  needsSubscription: true,
  input: z.object({ id }),
  output: integrationAccount,
});

export const getHalcyonStatus = defineRoute({
  method: 'GET',
  path: '/api/v1/integrations/halcyon/:id/status',
  summary: 'Whether Halcyon accepts the sign-in, and how recent the alerts are',
  access: ['ADMIN'],
  input: z.object({ id }),
  output: z.object({
    requiresReauth: z.boolean(),
    isRoleTooLow: z.boolean().describe('Halcyon answered 403.'),
    username: z.string().nullable(),
    region: z.enum(HALCYON_REGIONS).nullable(),
    error: z
      .object({ message: z.string(), cure: z.string() })
      .nullable()
      .describe('Why the latest fetch of alerts failed. They are then those of fetchedAt.'),
    isFetching: z.boolean(),
    fetchedAt: time.nullable(),
    nextFetchAt: time.nullable().describe('Null while the password is refused, and in the sample.'),
  }),
});

export type HalcyonStatus = z.infer<typeof getHalcyonStatus.output>;

export const ransomwareAlert = z.object({
  id: z.string().describe("Halcyon's own."),
  asset: z.object({
    name: z.string().nullable().describe('Its devices. Null until they are read.'),
  }),
  description: z.string(),
  rule_code: z.string(),
  created_at: time,
  updated_at: time,
  details: z.object({
    triageStatus: z.string(),
    action: z.string(),
    alertType: z.string(),
    displayStatus: z.string(),
    firstOccurredAt: time,
    lastOccurredAt: time,
    totalOccurrences: count,
    username: z.string().nullable(),
    summary: z.object({
      artifact: z.object({ sha256: z.string().nullable(), filePath: z.string().nullable() }),
    }),
  }),
});

export type RansomwareAlert = z.infer<typeof ransomwareAlert>;

export const listHalcyonAlerts = defineRoute({
  method: 'GET',
  path: '/api/v1/integrations/halcyon/:id/alerts',
  summary: 'The alerts of the last 90 days as last fetched, the latest first; `status` says when',
  access: ['ADMIN'],
  input: z.object({
    id,
    ...paging,
    search: text(200).optional().describe('In ids, hashes, types, users and devices.'),
    level: z.enum(ALERT_LEVELS).optional(),
    triage: z.enum(TRIAGE_STATUSES).optional(),
  }),
  output: z.object({ alerts: z.array(ransomwareAlert), total: count, totalPages: count }),
});

export type AlertQuery = z.output<typeof listHalcyonAlerts.input>;

export const getHalcyonDashboard = defineRoute({
  method: 'GET',
  path: '/api/v1/integrations/halcyon/:id/dashboard',
  summary: "Counts of a Halcyon account's alerts and devices",
  access: ['ADMIN'],
  input: z.object({ id }),
  output: z.object({
    alerts: z.object({
      total: count,
      new: count,
      newNotBlocked: count,
      byLevel: z.partialRecord(z.enum(ALERT_LEVELS), count),
    }),
    devices: z.object({ total: count, byState: z.partialRecord(z.enum(AGENT_STATES), count) }),
  }),
});

export type HalcyonDashboard = z.infer<typeof getHalcyonDashboard.output>;
