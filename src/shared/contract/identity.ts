import { z } from 'zod';
import { deviceRecord } from './devices.ts';
import { count, done, id, platformCode, priority, text, time } from './fields.ts';
import { defineRoute } from './route.ts';

const status = z.enum(['Active', 'Disabled', 'Unknown']);

const identityUser = z.object({
  userId: id,
  name: z.string(),
  email: z.string().nullable(),
  status: status.describe('As the directory has it; without one, Active if any account is.'),
  lastSeen: time.nullable(),
  lastSeenState: z
    .enum(['known', 'never', 'unknown', 'unlicensed'])
    .describe('`unlicensed`: Microsoft tells it only with Entra ID P1 or P2.'),
  passwordAge: count.nullable().describe('In days, of the oldest password whose date is known.'),
  riskScore: z.number().nullable().describe('Null when too little could be read to give one.'),
  isRiskIncomplete: z.boolean().describe('A fact was unknown, so the score may be too low.'),
  applications: z.array(z.object({ code: platformCode, platformName: z.string() })),
  opportunities: count.describe('Open findings on their accounts.'),
  mfaEnabled: z.boolean().nullable().describe('On every active account. Null is unknown.'),
  hasSignIn: z.boolean().describe('False with only access keys, where MFA does not apply.'),
  consoleAccess: z.boolean().nullable().describe('An admin on some platform.'),
  cliAccess: z.boolean().nullable(),
  criticalityLevel: z.int().describe('4 for an admin, 1 for a guest, else 2.'),
  profilePhotos: z.partialRecord(platformCode, id).describe('Ids of images on this server.'),
  isHidden: z.boolean(),
});

export type IdentityUser = z.infer<typeof identityUser>;

const userAccount = z.object({
  id,
  platform: platformCode,
  integrationId: id.nullable().describe('Null for a member of Parapet itself.'),
  accountName: z.string().describe('Of the tenant, workspace or AWS account.'),
  name: z.string(),
  emails: z.array(z.string()),
  label: z.string().describe('Admin, User, IAM User and so on.'),
  status,
  isAdmin: z.boolean().nullable(),
  mfa: z.enum(['on', 'off', 'unknown', 'not_applicable']),
  lastSeen: time.nullable(),
  joinedBy: z.enum(['email', 'linked', 'unlinked']),
});

export type UserAccount = z.infer<typeof userAccount>;

export const userDetail = identityUser.extend({
  risk: z
    .object({
      parts: z.array(z.object({ label: z.string(), points: z.number() })),
      factor: z.number(),
      unknowns: z.array(z.string()),
    })
    .describe('The score is the sum of the parts times the factor, at most 100.'),
  activityStatus: z.object({
    lastSeen: time.nullable(),
    status,
    daysSinceLastSeen: count.nullable(),
    platform: platformCode.nullable().describe('Where they were last seen.'),
    lastStatusChange: time.nullable().describe('When Parapet saw the status change.'),
  }),
  accounts: z.array(userAccount),
  findings: z.array(
    z.object({
      oppo_id: id,
      rule_code: z.string(),
      rule_display_name: z.string(),
      rule_priority_id: priority,
      platform: platformCode,
      evidence: z.string(),
    }),
  ),
});

export type UserDetail = z.infer<typeof userDetail>;

export const getIdentityMetrics = defineRoute({
  method: 'GET',
  path: '/api/v1/identity-access/dashboard-metrics',
  summary: 'Counts of people, hidden ones aside',
  access: ['ADMIN'],
  input: z.object({}),
  output: z.object({
    data: z.object({
      totalUsers: count,
      totalMfaEnabled: count.describe('Disabled people are left out here and below.'),
      totalConsoleAccess: count,
      totalPlatformUsers: count.describe('Members of Parapet itself.'),
      totalHidden: count,
      mfaAdoption: z.object({
        percentage: z.number().nullable().describe("Null when nobody's MFA could be read."),
        of: count.describe('People who can sign in.'),
        unknown: count.describe('Those of them whose MFA could not be read.'),
      }),
    }),
  }),
});

export type IdentityMetrics = z.infer<typeof getIdentityMetrics.output>['data'];

export const getMfaAdoption = defineRoute({
  method: 'GET',
  path: '/api/v1/identity-access/mfa-adoption',
  summary: 'MFA adoption for each UTC day since it was first known',
  access: ['ADMIN'],
  input: z.object({ days: z.coerce.number<number>().int().min(1).max(366).default(30) }),
  output: z.object({
    data: z.array(
      z.object({
        date: z.iso.date(),
        totalUsers: count,
        mfaUsers: count,
        unknownUsers: count,
        adoptionRate: z.number().nullable(),
      }),
    ),
  }),
});

export const USER_SORTS = [
  'name',
  'status',
  'lastSeen',
  'passwordAge',
  'riskScore',
  'opportunities',
  'mfaEnabled',
] as const;

export const listIdentityUsers = defineRoute({
  method: 'GET',
  path: '/api/v1/identity-access/users',
  summary: 'People, each once across all platforms',
  access: ['ADMIN'],
  input: z.object({
    page: z.coerce.number<number>().int().min(1).max(1_000_000).default(1),
    limit: z.coerce.number<number>().int().min(1).max(1000).default(10),
    search: text(200).optional().describe('In names and addresses, aliases too.'),
    statusFilter: z.enum(['Suspended', 'Hidden']).optional(),
    sortBy: z.enum(USER_SORTS).default('riskScore'),
    sortOrder: z.enum(['asc', 'desc']).optional().describe('By default asc for name, else desc.'),
  }),
  output: z.object({
    data: z.object({ users: z.array(identityUser), total: count, totalPages: count }),
  }),
});

export type UserQuery = z.output<typeof listIdentityUsers.input>;

export const getIdentityUser = defineRoute({
  method: 'GET',
  path: '/api/v1/identity-access/users/:userId',
  summary: 'One person, with their accounts, findings and what their score is made of',
  access: ['ADMIN'],
  input: z.object({ userId: id }),
  output: userDetail.extend({
    deviceDetails: z
      .array(deviceRecord)
      .nullable()
      .describe('Null where an offline copy lacks them.'),
  }),
});

export const hideIdentityUser = defineRoute({
  method: 'PUT',
  path: '/api/v1/identity-access/users/:userId/hidden',
  summary: 'Leave a person out of the lists and counts, or bring them back; findings stay',
  access: ['ADMIN'],
  input: z.object({ userId: id, isHidden: z.boolean() }),
  output: done,
});

export const linkAccount = defineRoute({
  method: 'PUT',
  path: '/api/v1/identity-access/accounts/:accountId/link',
  summary: 'Say whose an account is: this person, or with null nobody else',
  access: ['ADMIN'],
  input: z.object({ accountId: id, userId: id.nullable() }),
  output: z.object({ userId: id.describe('Whose it is now.') }),
});

export const resetAccountLink = defineRoute({
  method: 'DELETE',
  path: '/api/v1/identity-access/accounts/:accountId/link',
  summary: 'Join an account by its email again',
  access: ['ADMIN'],
  input: z.object({ accountId: id }),
  output: linkAccount.output,
});
