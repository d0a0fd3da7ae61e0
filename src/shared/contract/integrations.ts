import { z } from 'zod';
import { CHECKLIST_PLATFORMS } from '../domain/checklist.ts';
import { gapSchema } from '../domain/verdict.ts';
import { commaList, count, done, id, platformCode, text, time } from './fields.ts';
import { defineRoute } from './route.ts';

const serviceProgress = z.object({ service: z.string(), done: count, total: count });

export type ServiceProgress = z.infer<typeof serviceProgress>;

/** Hours between scheduled scans; 0 scans on demand only. */
export const SCAN_INTERVALS = [0, 1, 6, 12, 24, 168] as const;

export const regions = z.array(text(40).toLowerCase().min(1)).max(100);

export const dkimSelectors = z
  .array(
    text(253)
      .toLowerCase()
      .regex(
        /^[\w-]{1,63}(\.[\w-]{1,63})*$/,
        'A selector has only letters, digits, dots and dashes.',
      ),
  )
  .max(20, 'Give at most 20 selectors.');

export const emergencyAccounts = z
  .array(
    text(254)
      .toLowerCase()
      .regex(
        /^([^\s@]+@[^\s@]+|[\da-f-]{36})$/,
        'Give each account by its sign-in name or object id.',
      ),
  )
  .max(10, 'Give at most 10 emergency accounts.');

export const integrationAccount = z.object({
  id,
  platform: platformCode,
  accountId: z.string(),
  name: z.string().describe('The label that the user gave, or else the account id.'),
  connected: z.boolean(),
  online: z.boolean().describe('The latest attempt reached the account.'),
  hasError: z.boolean(),
  status: z.enum(['queued', 'scanning', 'ok', 'partial', 'error', 'never_scanned']),
  error: z
    .object({ message: z.string(), cure: z.string(), needsReconnect: z.boolean() })
    .nullable()
    .describe('Why the latest scan could not run. Results are then those of lastScanAt.'),
  gaps: z.array(gapSchema).describe('What the last scan could not read, each cause once.'),
  progress: z.array(serviceProgress).describe('Of the running scan; totals grow as it finds more.'),
  lastScanAt: time.nullable(),
  nextScanAt: time.nullable(),
  scanEveryHours: z.literal(SCAN_INTERVALS),
  dataTimes: z
    .array(z.object({ label: z.string(), at: time }))
    .describe('Inputs that the provider made before the scan, such as the credential report.'),
  regions: regions.describe('Empty means every enabled region.'),
  enhanced_permissions: z.boolean().describe('Optional permissions were granted too.'),
  config_sync_enabled: z.boolean().describe('The results of AWS Config are read in too.'),
  emergencyAccounts: z.array(z.string()).describe('Which Microsoft 365 policies may exclude.'),
  dkimSelectors: z.array(z.string()).describe('Of a mail domain, besides the usual ones.'),
  data: z
    .object({ checklistPlatform: z.enum(CHECKLIST_PLATFORMS) })
    .optional()
    .describe('Only a checklist has it.'),
  nuclei_scan_enabled: z.boolean().describe("Sweeper scans this AWS account's public endpoints."),
  site: z
    .object({
      url: z.string(),
      allowsPrivate: z.boolean(),
      ports: z.array(z.int()).optional(),
      isFromAws: z.boolean(),
    })
    .optional()
    .describe('Of a Sweeper target.'),
  access: z.object({
    type: z.enum([
      'keys',
      'profile',
      'ambient',
      'sample',
      'oauth',
      'app-only',
      'password',
      'domain',
      'built-in',
      'site',
      'checklist',
      'import',
    ]),
    profile: z.string().nullable(),
    roleArn: z.string().nullable(),
    externalId: z.string().nullable(),
  }),
});

export type IntegrationAccount = z.infer<typeof integrationAccount>;

export const getIntegrationStatus = defineRoute({
  method: 'GET',
  path: '/api/v1/company/:companyId/integration/status',
  summary: 'Connected accounts and their scans, by platform',
  access: ['ADMIN'],
  input: z.object({ companyId: id, platforms: commaList(platformCode).optional() }),
  output: z.partialRecord(
    platformCode,
    z.object({
      connected: z.boolean(),
      hasError: z.boolean(),
      accounts: z.array(integrationAccount),
    }),
  ),
});

export const getConnectionQuota = defineRoute({
  method: 'GET',
  path: '/api/v1/company/:companyId/integration/hasConnectionQuota',
  summary: 'Whether one more account of a platform can be connected',
  access: ['ADMIN'],
  input: z.object({ companyId: id, platform: platformCode }),
  output: z.object({ hasConnectionQuota: z.boolean(), used: count, limit: count }),
});

export const disconnectIntegration = defineRoute({
  method: 'DELETE',
  path: '/api/v1/company/:companyId/integration/:id',
  summary: 'Disconnect an account and delete everything stored about it',
  access: ['ADMIN'],
  input: z.object({ companyId: id, id }),
  output: done,
});

export const updateIntegration = defineRoute({
  method: 'PUT',
  path: '/api/v1/company/:companyId/integration/:id/settings',
  summary: "Change an account's label, schedule, emergency accounts or DKIM selectors",
  access: ['ADMIN'],
  input: z.object({
    companyId: id,
    id,
    name: text(80).optional(),
    scanEveryHours: z.literal(SCAN_INTERVALS).optional(),
    emergencyAccounts: emergencyAccounts.optional(),
    dkimSelectors: dkimSelectors.optional(),
  }),
  output: integrationAccount,
});

export const startScan = defineRoute({
  method: 'POST',
  path: '/api/v1/company/:companyId/integration/:id/scan',
  summary: 'Queue a scan, unless one is queued or running',
  access: ['ADMIN'],
  needsSubscription: true,
  input: z.object({ companyId: id, id }),
  output: integrationAccount,
});

export const cancelScan = defineRoute({
  method: 'DELETE',
  path: '/api/v1/company/:companyId/integration/:id/scan',
  summary: 'Cancel the queued or running scan; nothing that it read is stored',
  access: ['ADMIN'],
  input: z.object({ companyId: id, id }),
  output: integrationAccount,
});
