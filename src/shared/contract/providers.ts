import { z } from 'zod';
import { companyName } from './auth.ts';
import { providerApplication } from './company.ts';
import { delivery, done, email, id, text, time } from './fields.ts';
import { sentInvite } from './members.ts';
import { defineRoute } from './route.ts';

/** Acts as the provider or as the client itself, never from inside company mode. */
export const asOwnAdmin = { access: ['ADMIN'], ownCompanyOnly: true, anyPlan: true } as const;

/** Takes on a client. */
export const asGrowingProvider = {
  access: ['ADMIN'],
  ownCompanyOnly: true,
  notInSample: true,
  needsSubscription: true,
} as const;

export const applyAsProvider = defineRoute({
  method: 'POST',
  path: '/api/v1/company/service-provider',
  summary:
    "Apply to manage other companies. The operator decides; on one's own computer it is granted at once",
  ...asGrowingProvider,
  input: z.object({ note: text(1000).optional() }),
  output: z.object({ status: providerApplication }),
});

const providerInvite = z.object({
  id,
  providerName: z.string(),
  email: z.string().describe('Who was invited. Empty for a client that was created outright.'),
  status: z.enum(['pending', 'accepted', 'declined']),
  sentAt: time,
  expiresAt: time.nullable().describe('Of a pending invite.'),
});

export type ProviderInvite = z.infer<typeof providerInvite>;

export const listProviderInvites = defineRoute({
  method: 'GET',
  path: '/api/v1/company/provider-invites',
  summary:
    'Open and declined invites that the company sent; and its own providers and their invites',
  ...asOwnAdmin,
  input: z.object({}),
  output: z.object({ sent: z.array(providerInvite), received: z.array(providerInvite) }),
});

const sentProviderInvite = z.object({ inviteId: id, mail: delivery });

export const inviteClient = defineRoute({
  method: 'POST',
  path: '/api/v1/company/manage-company',
  summary: "Ask a company's admin to become a client, for 14 days; they may sign up meanwhile",
  ...asGrowingProvider,
  throttled: true,
  input: z.object({ email }),
  output: sentProviderInvite,
});

export const resendClientInvite = defineRoute({
  method: 'POST',
  path: '/api/v1/company/manage-company/resend-invite',
  summary: 'Send an open, expired or declined invite again',
  ...asGrowingProvider,
  throttled: true,
  input: z.object({ inviteId: id }),
  output: sentProviderInvite,
});

export const createClient = defineRoute({
  method: 'POST',
  path: '/api/v1/company/manage-company/create',
  summary: 'Create a client that the provider manages outright, and optionally invite its admin',
  ...asGrowingProvider,
  input: z.object({ name: companyName, adminEmail: email.optional() }),
  output: z.object({ companyId: id, adminInvite: sentInvite.optional() }),
});

const answer = z.object({ inviteId: id, notificationId: id.optional() });

export const acceptProvider = defineRoute({
  method: 'PUT',
  path: '/api/v1/company/manage-company/accept',
  summary: "Let a provider's admins act as admins of this company",
  ...asOwnAdmin,
  notInSample: true,
  input: answer,
  output: done,
});

export const declineProvider = defineRoute({
  method: 'PUT',
  path: '/api/v1/company/manage-company/decline',
  summary: "Decline a provider's invite",
  ...asOwnAdmin,
  notInSample: true,
  input: answer,
  output: done,
});

export const endManagement = defineRoute({
  method: 'PUT',
  path: '/api/v1/company/manage-company/remove',
  summary: "End a provider's access at once, from either side, or withdraw an invite",
  ...asOwnAdmin,
  notInSample: true,
  input: z.object({
    inviteId: id,
    deleteCompany: z
      .boolean()
      .optional()
      .describe('Needed for a client with no members of its own: nobody could reach it again.'),
  }),
  output: done,
});

export const enterClient = defineRoute({
  method: 'POST',
  path: '/api/v1/company/manage-company/auth',
  summary: 'Record entering a client. Each request still names its company',
  access: ['ADMIN'],
  anyPlan: true,
  input: z.object({ companyId: id }),
  output: done,
});

export const exitClient = defineRoute({
  method: 'POST',
  path: '/api/v1/company/manage-company/logout',
  summary: 'Record leaving company mode',
  access: 'user',
  input: z.object({}),
  output: done,
});
