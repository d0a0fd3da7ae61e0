import { z } from 'zod';
import { ROLES } from '../domain/role.ts';
import { newPassword, oneTimeToken, personName } from './auth.ts';
import { delivery, done, email, id, text, time } from './fields.ts';
import { member, signedUp } from './member.ts';
import { defineRoute } from './route.ts';

const role = z.enum(ROLES);
const accessEndsAt = time.nullable().describe("When an auditor's access ends, if it does.");
const byAdmins = { access: ['ADMIN'], anyPlan: true } as const;

export const listMembers = defineRoute({
  method: 'GET',
  path: '/api/v1/company/members',
  summary: "The company's members, and its invites that were not accepted",
  ...byAdmins,
  input: z.object({}),
  output: z.object({
    members: z.array(
      member
        .pick({
          userId: true,
          email: true,
          first_name: true,
          last_name: true,
          jobTitle: true,
          avatar: true,
        })
        .extend({ role, accessEndsAt, hasMfa: z.boolean() }),
    ),
    invites: z.array(
      z.object({
        id,
        email: z.string(),
        role,
        accessEndsAt,
        sentAt: time,
        expiresAt: time,
        isExpired: z.boolean(),
      }),
    ),
  }),
});

export const setMemberRole = defineRoute({
  method: 'PUT',
  path: '/api/v1/company/members/:userId',
  summary: "Change a member's role or end date. The last admin stays one",
  ...byAdmins,
  notInSample: true,
  input: z.object({ userId: id, role, accessEndsAt: accessEndsAt.optional() }),
  output: done,
});

export const removeMember = defineRoute({
  method: 'DELETE',
  path: '/api/v1/company/members/:userId',
  summary: 'Remove a member. Their account is deleted if they belong to no other company',
  ...byAdmins,
  notInSample: true,
  input: z.object({ userId: id }),
  output: done,
});

export const sentInvite = z.object({
  id,
  link: z
    .string()
    .nullable()
    .describe('To pass on; null if it was mailed. Only a path where the server has no address.'),
  expiresAt: time,
  mail: delivery,
});

export type SentInvite = z.infer<typeof sentInvite>;

export const inviteMember = defineRoute({
  method: 'POST',
  path: '/api/v1/company/invites',
  summary: 'Invite someone for seven days. Inviting them again replaces their earlier link',
  ...byAdmins,
  notInSample: true,
  needsSubscription: true,
  throttled: true,
  input: z.object({ email, role, accessEndsAt: accessEndsAt.optional() }),
  output: sentInvite,
});

export const revokeInvite = defineRoute({
  method: 'DELETE',
  path: '/api/v1/company/invites/:id',
  summary: 'Withdraw an invite',
  ...byAdmins,
  input: z.object({ id }),
  output: done,
});

export const readInvite = defineRoute({
  method: 'POST',
  path: '/api/v1/invite/read',
  summary: 'What an invite offers. EXPIRED if it is used, withdrawn or too old',
  access: 'public',
  throttled: true,
  input: z.object({ token: oneTimeToken }),
  output: z.object({
    email: z.string(),
    role,
    companyName: z.string(),
    invitedBy: z.string(),
    hasAccount: z.boolean().describe('If so, log in and join instead of accepting.'),
  }),
});

export const acceptInvite = defineRoute({
  method: 'POST',
  path: '/api/v1/invite/accept',
  summary: 'Create an account by invite, and sign in',
  access: 'public',
  session: 'opens',
  throttled: true,
  input: z.object({
    token: oneTimeToken,
    ...personName,
    jobTitle: text(120).optional(),
    password: newPassword,
  }),
  output: signedUp,
});

export const joinByInvite = defineRoute({
  method: 'POST',
  path: '/api/v1/invite/join',
  summary: 'Join another company with the account that was invited',
  access: 'user',
  notInSample: true,
  throttled: true,
  input: z.object({ token: oneTimeToken }),
  output: z.object({ companyId: id, member }),
});
