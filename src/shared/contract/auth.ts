import { z } from 'zod';
import { done, email, id, requiredText, text, time } from './fields.ts';
import { defineRoute } from './route.ts';

const member = z.object({
  userId: id,
  email: z.string(),
  first_name: z.string(),
  last_name: z.string(),
  isAdminRole: z.boolean(),
  roleName: z.enum(['Admin User', 'Employee User']),
  role: z.enum(['SELF_MANAGE', 'TRUST_MANAGE']),
  companyId: id,
  companyName: z.string(),
  companyCreatedAt: time,
  isGuest: z.boolean().describe('Looking at the sample company without an account.'),
  sampleCompany: z.object({ id, name: z.string() }).nullable(),
});

export type Member = z.infer<typeof member>;

export const signedIn = z.object({
  member,
  token: z.string().optional().describe('For Authorization: Bearer. Absent when a cookie is set.'),
});

const newPassword = z
  .string()
  .min(1, 'Password is required!')
  .min(8, 'Use at least 8 characters; 15 or more is better.')
  .max(256, 'Use at most 256 characters.');

export const getServerInfo = defineRoute({
  method: 'GET',
  path: '/api/v1/server',
  summary: 'What the sign-in screen needs to know',
  access: 'public',
  input: z.object({}),
  output: z.object({
    version: z.string(),
    hasAccounts: z.boolean(),
    needsSetupCode: z.boolean().describe('The first account needs the code in the printed URL.'),
    allowsGuests: z.boolean().describe('The sample company opens without an account.'),
  }),
});

export const register = defineRoute({
  method: 'POST',
  path: '/api/v1/user/register',
  summary: 'Create a company and its admin, and sign in',
  access: 'public',
  session: 'opens',
  input: z.object({
    companyName: requiredText('Company Name', 120),
    firstName: requiredText('First Name', 80),
    lastName: requiredText('Last Name', 80),
    jobTitle: text(120).optional(),
    email,
    password: newPassword,
    setupCode: text(64).optional(),
  }),
  output: signedIn,
});

export const logIn = defineRoute({
  method: 'PUT',
  path: '/api/v1/loginMFA',
  summary: 'Sign in',
  access: 'public',
  session: 'opens',
  input: z.object({ email, password: z.string().min(1, 'Password is required!').max(256) }),
  output: signedIn,
});

export const logOut = defineRoute({
  method: 'PUT',
  path: '/api/v1/logout',
  summary: 'End this session',
  access: 'user',
  session: 'closes',
  input: z.object({}),
  output: done,
});

export const getMember = defineRoute({
  method: 'GET',
  path: '/api/v1/user/me',
  summary: 'The signed-in user and their own company',
  access: 'user',
  input: z.object({}),
  output: member,
});
