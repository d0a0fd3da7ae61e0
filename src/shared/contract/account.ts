import { z } from 'zod';
import { mfaAnswer, mfaChallenge, newPassword, personName } from './auth.ts';
import { done, givenPassword, id, requiredText, text, time } from './fields.ts';
import { member, mfaMethod, recoveryCodes } from './member.ts';
import { defineRoute } from './route.ts';

/** Set when About You is saved: onboarding then resumes at the browser extension. */
export const WELCOME_KEY = 'welcome';

/** Set when onboarding is finished or skipped. People who join by invite start with it. */
export const ONBOARDING_KEY = 'onboarding';

/** Changes to how an account signs in ask for its password again. */
const confirmed = { access: 'user', throttled: true, notInSample: true } as const;

export const updateProfile = defineRoute({
  method: 'PUT',
  path: '/api/v1/user/me',
  summary: "Change the user's name or job title",
  access: 'user',
  notInSample: true,
  input: z.object({ ...personName, jobTitle: text(120) }),
  output: member,
});

export const getGuideKeys = defineRoute({
  method: 'GET',
  path: '/api/v1/user/guide-keys',
  summary: 'The guides that the user has seen',
  access: 'user',
  input: z.object({}),
  output: z.object({ data: z.array(z.string()) }),
});

export const setGuideKey = defineRoute({
  method: 'PUT',
  path: '/api/v1/user/guide-keys',
  summary: 'Remember or forget that a guide was seen',
  access: 'user',
  input: z.object({
    key: z.string().regex(/^[\w.-]{1,40}$/, 'Use up to 40 letters, digits, dots and dashes.'),
    isSeen: z.boolean().default(true),
  }),
  output: getGuideKeys.output,
});

export const changePassword = defineRoute({
  method: 'PUT',
  path: '/api/v1/user/password',
  summary: 'Change the password',
  ...confirmed,
  input: z.object({
    currentPassword: givenPassword,
    password: newPassword,
    endOtherSessions: z.boolean().default(true),
  }),
  output: done,
});

export const startMfaSetup = defineRoute({
  method: 'POST',
  path: '/api/v1/user/mfa',
  summary: "Begin turning MFA on: gives an authenticator's secret, or mails a code",
  ...confirmed,
  input: z.object({ method: mfaMethod, currentPassword: givenPassword }),
  output: mfaChallenge.extend({
    totp: z.object({ secret: z.string(), uri: z.string() }).optional(),
  }),
});

export const finishMfaSetup = defineRoute({
  method: 'PUT',
  path: '/api/v1/user/mfa',
  summary: 'Turn MFA on with a first code. Replaces the recovery codes',
  ...confirmed,
  input: mfaAnswer,
  output: z.object({ recoveryCodes }),
});

export const disableMfa = defineRoute({
  method: 'POST',
  path: '/api/v1/user/mfa/disable',
  summary: 'Turn MFA off',
  ...confirmed,
  input: z.object({ currentPassword: givenPassword }),
  output: done,
});

export const renewRecoveryCodes = defineRoute({
  method: 'POST',
  path: '/api/v1/user/recovery-codes',
  summary: 'Replace the recovery codes',
  ...confirmed,
  input: z.object({ currentPassword: givenPassword }),
  output: z.object({ recoveryCodes }),
});

export const listSessions = defineRoute({
  method: 'GET',
  path: '/api/v1/user/sessions',
  summary: "The user's sessions and API tokens, newest first",
  access: 'user',
  notInSample: true,
  input: z.object({}),
  output: z.object({
    data: z.array(
      z.object({
        id,
        kind: z.enum(['session', 'api_token']),
        name: z.string().describe("A token's name, or the browser or app of a session."),
        createdAt: time,
        lastUsedAt: time.describe('To the hour.'),
        isCurrent: z.boolean(),
      }),
    ),
  }),
});

export const revokeSession = defineRoute({
  method: 'DELETE',
  path: '/api/v1/user/sessions/:id',
  summary: 'Revoke a session or an API token',
  access: 'user',
  notInSample: true,
  input: z.object({ id }),
  output: done,
});

export const createApiToken = defineRoute({
  method: 'POST',
  path: '/api/v1/user/api-tokens',
  summary: 'Make a token that acts as the user until it is revoked',
  ...confirmed,
  input: z.object({ name: requiredText('Name is required!', 80), currentPassword: givenPassword }),
  output: z.object({ apiToken: z.string().describe('Shown once.') }),
});
