import { z } from 'zod';
import { done, download, email, time } from './fields.ts';
import { defineRoute } from './route.ts';
import { byReaders, whichReport } from './trust.ts';

export const MOST_RECIPIENTS = 10;

const names = z
  .enum(['shown', 'hidden'])
  .optional()
  .describe("Of assets and accounts. By default, and always for a reader, the report's setting.");

export const getReportPdf = defineRoute({
  method: 'GET',
  path: '/api/v1/trustReport/pdf',
  summary: "A report as a PDF. In company mode it bears the provider's name and logo too",
  ...byReaders,
  kind: 'file',
  input: whichReport.extend({ names }),
  output: download,
});

export const getAuditPack = defineRoute({
  method: 'GET',
  path: '/api/v1/reports/audit-pack',
  summary:
    'One ZIP: the PDF, evidence and controls as CSV, documents, policies and training records',
  access: ['ADMIN'],
  kind: 'file',
  input: z.object({ names }),
  output: download,
});

const schedule = z.object({
  recipients: z
    .array(email)
    .max(MOST_RECIPIENTS, `Give at most ${MOST_RECIPIENTS} addresses.`)
    .describe('None switches it off.'),
  showsAssetNames: z.boolean(),
});

export const getReportSchedule = defineRoute({
  method: 'GET',
  path: '/api/v1/reports/monthly',
  summary: 'Who gets the PDF by mail on the first of each month',
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    recipients: z.array(z.string()),
    showsAssetNames: z.boolean(),
    nextAt: time.nullable(),
    lastSentAt: time.nullable(),
    lastError: z.string().nullable(),
    canMail: z.boolean().describe('Whether the server is set up to send mail.'),
  }),
});

export const setReportSchedule = defineRoute({
  method: 'PUT',
  path: '/api/v1/reports/monthly',
  summary: 'Choose who gets it. It is sent for as long as the caller stays an admin',
  access: ['ADMIN'],
  notInSample: true,
  input: schedule,
  output: done,
});
