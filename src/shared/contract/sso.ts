import { z } from 'zod';
import { logIn } from './auth.ts';
import { requiredText } from './fields.ts';
import { defineRoute } from './route.ts';

/** The screen to which the identity provider sends people back. */
export const SSO_RETURN_PATH = '/sso';

export const startSso = defineRoute({
  method: 'POST',
  path: '/api/v1/sso/start',
  summary: "Begin a sign-in at the server's OpenID Connect provider",
  access: 'public',
  input: z.object({}),
  output: z.object({
    url: z.url(),
    ticket: z.string().describe('Keep it private, and send it back within ten minutes.'),
  }),
});

export const finishSso = defineRoute({
  method: 'POST',
  path: '/api/v1/sso/finish',
  summary: 'Sign a member in with what the provider sent back. MFA still applies',
  access: 'public',
  session: 'opens',
  input: z.object({
    ticket: requiredText('Start the sign-in again.', 2000),
    returned: requiredText('Code is required!', 8000).describe('The query of the return address.'),
  }),
  output: logIn.output,
});
