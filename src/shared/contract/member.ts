import { z } from 'zod';
import { ROLES } from '../domain/role.ts';
import { count, id, time } from './fields.ts';

export const companyType = z.enum(['COMPANY', 'SERVICE_PROVIDER']);

export const mfaMethod = z.enum(['email', 'totp']);

/** The company fields describe the user's own company, wherever they are working. */
export const member = z.object({
  userId: id,
  email: z.string(),
  first_name: z.string(),
  last_name: z.string(),
  jobTitle: z.string(),
  avatar: id.nullable().describe('An image id.'),
  invite_id: id.nullable().describe('The invite that the user joined by.'),
  updated_at: time,
  isAdminRole: z.boolean(),
  roleName: z.enum(['Admin User', 'Employee User']),
  role: z.enum(['SELF_MANAGE', 'TRUST_MANAGE']),
  companyId: id,
  companyName: z.string(),
  companyType,
  companyLogo: id.nullable().describe('An image id.'),
  companyCreatedAt: time,
  numberOfEmployees: count.nullable(),
  plan_id: z.string(),
  source: z.enum(['direct', 'appsumo', 'provider']).describe('How the company came to be here.'),
  currentImpersonatedCompanyId: id.nullable().describe('The client last entered and not yet left.'),
  otherCompanies: z
    .array(z.object({ id, name: z.string(), role: z.enum(ROLES) }))
    .describe('Others that invited the user as a member.'),
  isGuest: z.boolean().describe('Looking at the sample company without an account.'),
  isOperator: z.boolean(),
  isEmailVerified: z.boolean().describe('Until it is, only a few routes answer.'),
  mfaMethod: mfaMethod.nullable(),
  recoveryCodesLeft: count,
  guideKeys: z.array(z.string()).describe('Guides already seen; see the guide-keys route.'),
  sampleCompany: z.object({ id, name: z.string() }).nullable(),
});

export type Member = z.infer<typeof member>;

export const recoveryCodes = z.array(z.string()).describe('Shown once; each works once.');

export const signedIn = z.object({
  member,
  token: z.string().optional().describe('For Authorization: Bearer. Absent when a cookie is set.'),
});

/** With no SMTP server, a new account's recovery codes are its only way to reset its password. */
export const signedUp = signedIn.extend({ recoveryCodes: recoveryCodes.optional() });
