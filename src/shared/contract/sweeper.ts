import { z } from 'zod';
import { download, id, requiredText, text } from './fields.ts';
import { integrationAccount, SCAN_INTERVALS } from './integrations.ts';
import { priorityCounts } from './opportunities.ts';
import { defineRoute } from './route.ts';

const target = requiredText('Website is required!', 2048).describe(
  'A name or URL, with a port if need be.',
);

export const getTargetProof = defineRoute({
  method: 'GET',
  path: '/api/v1/sweeper/proof',
  summary: 'What this server asks for before it scans a site',
  access: ['ADMIN'],
  input: z.object({ target }),
  output: z.object({
    name: z.string(),
    mayAllowPrivate: z.boolean(),
    proof: z
      .object({ token: z.string(), recordName: z.string(), fileUrl: z.string() })
      .nullable()
      .describe('On a team server: the token goes in this TXT record, or in this file.'),
  }),
});

export const addTarget = defineRoute({
  method: 'POST',
  path: '/api/v1/sweeper/integration',
  summary: 'Add a site that the company owns, and scan it',
  access: ['ADMIN'],
  needsSubscription: true,
  notInSample: true,
  throttled: true,
  input: z.object({
    target,
    isOwned: z.literal(true, 'Confirm that the company owns this site.'),
    allowsPrivate: z.boolean().default(false).describe("Only the server's operator may."),
    ports: z
      .array(
        z
          .int('A port is a whole number.')
          .min(1, 'A port is at least 1.')
          .max(65_535, 'A port is at most 65535.'),
      )
      .max(50, 'Give at most 50 ports.')
      .optional()
      .describe('To try instead of the usual ones.'),
    onlyIfFound: z
      .boolean()
      .optional()
      .describe('Refuse it unless its name leads to an address that may be scanned.'),
    scanEveryHours: z.literal(SCAN_INTERVALS).optional(),
  }),
  output: integrationAccount,
});

export const SCAN_STATES = ['None', 'Pending', 'AwaitingProcessing'] as const;

export const scanTargets = defineRoute({
  method: 'POST',
  path: '/api/v1/sweeper/integration/scan',
  summary: 'Queue a scan of one target, or of all',
  access: ['ADMIN'],
  needsSubscription: true,
  input: z.object({ integrationId: id.optional() }),
  output: z.object({ data: z.array(z.object({ id, scanState: z.enum(SCAN_STATES) })) }),
});

const told = { Description: z.string(), Impact: z.string() };

export const listSweeperOpportunities = defineRoute({
  method: 'GET',
  path: '/api/v1/sweeper/opportunities',
  summary:
    'The open findings of one target, or of all; /api/v1/opportunities has the unread ones too',
  access: ['ADMIN'],
  input: z.object({ integrationId: id.optional() }),
  output: z.object({
    data: z.object({
      opportunities: z.array(
        z.object({
          id,
          ruleCode: z.string(),
          vulnerability: z.object({
            name: z.string(),
            criticality: z.enum(['high', 'medium', 'low']),
            ...told,
          }),
          configRule: z.object({ description: z.string(), important: z.string() }),
          detailedValue: z.object(told).describe('Description is the evidence.'),
          integration: z.object({ id }),
          asset: z.object({ externalId: z.string(), name: z.string() }),
        }),
      ),
    }),
  }),
});

export const getSweeperGraph = defineRoute({
  method: 'GET',
  path: '/api/v1/sweeper/opportunities/graph',
  summary: 'Open opportunities by priority, for each of the last 7 UTC days',
  access: ['ADMIN'],
  input: z.object({ integrationId: id.optional() }),
  output: z.object({
    data: z.array(z.object({ date: z.iso.date(), detailed_value: priorityCounts })),
  }),
});

export const exportSweeperCsv = defineRoute({
  method: 'GET',
  path: '/api/v1/sweeper/opportunities/export/csv',
  summary: "Every finding of a domain's targets, or of all, as CSV",
  access: ['ADMIN'],
  kind: 'file',
  input: z.object({ domain: text(2048).optional().describe('Without a port, on any port.') }),
  output: download,
});
