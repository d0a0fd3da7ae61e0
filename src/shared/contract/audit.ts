import { z } from 'zod';
import { download, id, page, time } from './fields.ts';
import { defineRoute } from './route.ts';

export const listAuditLog = defineRoute({
  method: 'GET',
  path: '/api/v1/company/audit-log',
  summary: 'Who did what in the company, newest first',
  access: ['ADMIN'],
  anyPlan: true,
  input: z.object(page),
  output: z.object({
    data: z.array(
      z.object({
        id,
        at: time,
        actorName: z.string(),
        actorEmail: z.string(),
        inNameOf: z.string().describe('The company, provider or operator that they acted for.'),
        action: z.string().describe('A stable code, such as member.invited.'),
        detail: z.string(),
      }),
    ),
    nextCursor: z.string().nullable(),
  }),
});

export const exportAuditLog = defineRoute({
  method: 'GET',
  path: '/api/v1/company/audit-log/csv',
  summary: 'The whole audit log, or what matches a search, as CSV',
  access: ['ADMIN'],
  anyPlan: true,
  kind: 'file',
  input: z.object({ search: page.search }),
  output: download,
});

export const listFeedback = defineRoute({
  method: 'GET',
  path: '/api/v1/feedback',
  summary: "The newest 1,000 issues reported on the company's fix steps",
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    data: z.array(
      z.object({
        id,
        at: time,
        ruleCode: z.string(),
        opportunityName: z.string(),
        remediationType: z.string(),
        name: z.string(),
        email: z.string(),
        feedback: z.string(),
      }),
    ),
  }),
});
