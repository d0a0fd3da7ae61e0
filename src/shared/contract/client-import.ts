import { z } from 'zod';
import { count, download, id, text } from './fields.ts';
import { sentInvite } from './members.ts';
import { asGrowingProvider } from './providers.ts';
import { defineRoute } from './route.ts';

export const IMPORT_LIMITS = { megabytes: 1, rows: 1000 };

const upload = z.object({
  fileName: text(255).default('The file'),
  content: z
    .base64('Send the file in base64.')
    .describe(`CSV of at most ${IMPORT_LIMITS.megabytes} MB and ${IMPORT_LIMITS.rows} clients.`),
  invitesAdmins: z.boolean().default(true).describe('False ignores the email column.'),
});

const importRow = z.object({
  row: count.describe('From 1, as a spreadsheet numbers it.'),
  name: z.string(),
  adminEmail: z.string().nullable(),
  problem: z.string().nullable().describe('Why it is left out.'),
});

export type ImportRow = z.infer<typeof importRow>;

const preview = z.object({
  reading: z.string().describe('Which columns were read and which rows skipped, in words.'),
  rows: z.array(importRow),
});

export const previewClientImport = defineRoute({
  method: 'POST',
  path: '/api/v1/company/managed-companies/import/preview',
  summary: 'What importing a client list would do, row by row. Changes nothing',
  ...asGrowingProvider,
  input: upload,
  output: preview,
});

export const importClients = defineRoute({
  method: 'POST',
  path: '/api/v1/company/managed-companies/import',
  summary: 'Create a client for each row that has no problem: all of those, or none',
  ...asGrowingProvider,
  input: upload,
  output: preview.extend({
    added: z.array(
      z.object({
        companyId: id,
        name: z.string(),
        adminInvite: sentInvite.extend({ email: z.string() }).optional(),
      }),
    ),
  }),
});

export const getClientTemplate = defineRoute({
  method: 'GET',
  path: '/api/v1/company/managed-companies/import/template',
  summary: 'An empty client list to fill in',
  access: ['ADMIN'],
  kind: 'file',
  input: z.object({}),
  output: download,
});
