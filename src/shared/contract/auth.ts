import { z } from 'zod';
import { delivery, done, email, givenPassword, id, requiredText, text } from './fields.ts';
import { member, mfaMethod, signedIn, signedUp } from './member.ts';
import { defineRoute } from './route.ts';

export const newPassword = z
  .string()
  .min(1, 'Password is required!')
  .min(8, 'Use at least 8 characters; 15 or more is better.')
  .max(256, 'Use at most 256 characters.');

/** From a mail or a link. */
export const oneTimeToken = requiredText('Code is required!', 200);

export const personName = {
  firstName: requiredText('First Name is required!', 80),
  lastName: requiredText('Last Name is required!', 80),
};

export const companyName = requiredText('Company Name is required!', 120);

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
    allowsSignUp: z.boolean().describe('If not, only someone who was invited can register.'),
    ssoName: z.string().nullable().describe('Of the OpenID Connect provider, if there is one.'),
    sendsMail: z.boolean(),
    isShared: z.boolean().describe('People on other computers can reach this server.'),
    isForEmployeesOnly: z
      .boolean()
      .describe('They reach only training, policies and their account.'),
    extensionUrl: z.url().nullable().describe("The browser extension's store page."),
  }),
});

export const register = defineRoute({
  method: 'POST',
  path: '/api/v1/user/register',
  summary:
    'Create a company and its admin, and sign in. With SMTP, a mail asks to verify the email',
  access: 'public',
  session: 'opens',
  throttled: true,
  input: z.object({
    companyName,
    ...personName,
    jobTitle: text(120).optional(),
    email,
    password: newPassword,
    setupCode: text(64).optional(),
    appSumoCode: requiredText('AppSumo code is required!', 64).optional(),
  }),
  output: signedUp.extend({ verificationMail: delivery.optional() }),
});

export const verifyEmail = defineRoute({
  method: 'POST',
  path: '/api/v1/user/verifyReg',
  summary: 'Verify an email with the token that was sent to it',
  access: 'public',
  throttled: true,
  input: z.object({ token: oneTimeToken }),
  output: done,
});

export const resendVerification = defineRoute({
  method: 'PUT',
  path: '/api/v1/resendEmailToVerifyReg',
  summary: 'Send the verification mail again; the earlier one stops working',
  access: 'user',
  beforeVerification: true,
  throttled: true,
  input: z.object({}),
  output: done,
});

export const saveAboutYou = defineRoute({
  method: 'PUT',
  path: '/api/v1/user/:userId/register-details',
  summary: "Save onboarding's About You form, and replace this session's token",
  access: 'user',
  session: 'opens',
  notInSample: true,
  input: z.object({
    userId: id,
    companyName,
    ...personName,
    jobTitle: requiredText('Job Title is required!', 120),
    role: member.shape.role.optional().describe('Accepted for compatibility; it changes no role.'),
  }),
  output: signedIn,
});

export const mfaChallenge = z.object({
  challenge: z.string().describe('Sent back with the code, within ten minutes.'),
  method: mfaMethod,
  mail: delivery.optional(),
});

export const logIn = defineRoute({
  method: 'PUT',
  path: '/api/v1/loginMFA',
  summary: 'Sign in. A user with MFA gets `mfa` instead of a member, and goes on to verifyMFA',
  access: 'public',
  session: 'opens',
  throttled: true,
  input: z.object({ email, password: givenPassword }),
  output: signedIn.partial().extend({ mfa: mfaChallenge.optional() }),
});

export const mfaAnswer = z.object({
  challenge: oneTimeToken,
  code: requiredText('Code is required!', 64),
});

export const verifyMfa = defineRoute({
  method: 'PUT',
  path: '/api/v1/verifyMFA',
  summary: "Finish signing in, with the emailed code, an authenticator's code or a recovery code",
  access: 'public',
  session: 'opens',
  throttled: true,
  input: mfaAnswer,
  output: signedIn,
});

export const resendMfaCode = defineRoute({
  method: 'PUT',
  path: '/api/v1/resendEmailToVerifyMFA',
  summary: 'Mail a new code for a challenge; the earlier one stops working',
  access: 'public',
  throttled: true,
  input: z.object({ challenge: oneTimeToken }),
  output: done,
});

export const requestPasswordReset = defineRoute({
  method: 'PUT',
  path: '/api/v1/sentEmailToResetPwd',
  summary: 'Mail a reset link. The answer is the same whether or not the account exists',
  access: 'public',
  throttled: true,
  input: z.object({ email }),
  output: z.object({ method: z.enum(['email', 'recovery_code']) }),
});

export const resetPassword = defineRoute({
  method: 'PUT',
  path: '/api/v1/resetPwd',
  summary: 'Set a password by reset token, or by email and recovery code. Ends every session',
  access: 'public',
  throttled: true,
  input: z.object({
    token: oneTimeToken.optional(),
    email: email.optional(),
    recoveryCode: requiredText('Recovery code is required!', 64).optional(),
    password: newPassword,
  }),
  output: done,
});

export const unsubscribe = defineRoute({
  method: 'POST',
  path: '/api/v1/unsubscribe',
  summary: 'Stop notification mails, with the token from the foot of one',
  access: 'public',
  throttled: true,
  input: z.object({ token: oneTimeToken }),
  output: done,
});

export const logOut = defineRoute({
  method: 'PUT',
  path: '/api/v1/logout',
  summary: 'End this session',
  access: 'user',
  beforeVerification: true,
  session: 'closes',
  input: z.object({}),
  output: done,
});

export const getSession = defineRoute({
  method: 'GET',
  path: '/api/v1/session',
  summary: 'The signed-in user, or null. Unlike user/me, it is no error to be signed out',
  access: 'public',
  input: z.object({}),
  output: z.object({ member: member.nullable() }),
});

export const getMember = defineRoute({
  method: 'GET',
  path: '/api/v1/user/me',
  summary: 'The signed-in user and their own company',
  access: 'user',
  beforeVerification: true,
  input: z.object({}),
  output: member,
});
