import { z } from 'zod';
import { SUBSCRIPTION_STATUSES } from '../domain/plan.ts';
import { plan, providerApplication } from './company.ts';
import { count, done, id, requiredText, text, time } from './fields.ts';
import { defineRoute } from './route.ts';

const CODE_COUNT = 'Ask for a whole number of codes, from 1 to 1000.';

const status = z.enum(SUBSCRIPTION_STATUSES);

export const listAllCompanies = defineRoute({
  method: 'GET',
  path: '/api/v1/operator/companies',
  summary: "Every company's plan and provider application, and the plans on offer",
  access: 'operator',
  input: z.object({}),
  output: z.object({
    plans: z.array(plan),
    companies: z.array(
      z.object({
        id,
        name: z.string(),
        createdAt: time,
        members: count,
        planId: z.string(),
        status,
        providerApplication: providerApplication.nullable(),
        applicationNote: z.string(),
      }),
    ),
  }),
});

export const decideProvider = defineRoute({
  method: 'PUT',
  path: '/api/v1/operator/companies/:id/provider',
  summary: 'Approve or deny an application. Denying a provider suspends its access to its clients',
  access: 'operator',
  input: z.object({ id, isApproved: z.boolean() }),
  output: done,
});

export const setPlan = defineRoute({
  method: 'PUT',
  path: '/api/v1/operator/companies/:id/plan',
  summary: "Set a company's plan or subscription status",
  access: 'operator',
  input: z.object({ id, planId: text(64).optional(), status: status.optional() }),
  output: done,
});

export const listSignupCodes = defineRoute({
  method: 'GET',
  path: '/api/v1/operator/codes',
  summary: 'AppSumo codes, newest first',
  access: 'operator',
  input: z.object({}),
  output: z.object({
    data: z.array(
      z.object({
        id,
        ending: z.string().describe('Its last four characters.'),
        planId: z.string(),
        createdAt: time,
        redeemedAt: time.nullable(),
        redeemedBy: z.string().nullable(),
      }),
    ),
  }),
});

export const issueSignupCodes = defineRoute({
  method: 'POST',
  path: '/api/v1/operator/codes',
  summary: 'Issue AppSumo codes, each good for one company on a plan',
  access: 'operator',
  input: z.object({
    planId: requiredText('Plan is required!', 64),
    count: z.int(CODE_COUNT).min(1, CODE_COUNT).max(1000, CODE_COUNT).default(1),
  }),
  output: z.object({ codes: z.array(z.string()).describe('Shown once.') }),
});

export const revokeSignupCode = defineRoute({
  method: 'DELETE',
  path: '/api/v1/operator/codes/:id',
  summary: 'Withdraw a code that was not redeemed',
  access: 'operator',
  input: z.object({ id }),
  output: done,
});

export const smtpSettings = z.object({
  host: requiredText('Host is required!', 255),
  port: z.int().min(1).max(65_535),
  security: z.enum(['starttls', 'tls', 'none']),
  user: text(255),
  password: z.string().max(1024).optional().describe('Absent keeps the saved one.'),
  from: requiredText('From address is required!', 320).regex(
    /^([^<>\r\n]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/,
    'Give an address, or a name and an address in angle brackets.',
  ),
});

export type SmtpSettings = z.infer<typeof smtpSettings>;

export const getMailSettings = defineRoute({
  method: 'GET',
  path: '/api/v1/operator/mail',
  summary: 'The SMTP server, without its password',
  access: 'operator',
  input: z.object({}),
  output: z.object({
    smtp: smtpSettings.omit({ password: true }).nullable(),
    isFromEnvironment: z.boolean().describe('Set by PARAPET_SMTP_URL, so not changeable here.'),
  }),
});

export const setMailSettings = defineRoute({
  method: 'PUT',
  path: '/api/v1/operator/mail',
  summary: 'Send the operator a test mail through this SMTP server, then save it; null removes it',
  access: 'operator',
  input: z.object({ smtp: smtpSettings.nullable() }),
  output: getMailSettings.output,
});
