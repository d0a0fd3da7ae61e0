import { z } from 'zod';
import { apiErrorSchema } from './errors.ts';
import { commaList, done, id, text, time } from './fields.ts';
import { integrationAccount } from './integrations.ts';
import type { SignInPlatformCode } from './oauth.ts';
import { defineRoute } from './route.ts';

const optionalScopes = commaList(text(200))
  .optional()
  .describe('Names of optional permissions to ask for as well.');

const beginning = {
  method: 'GET',
  access: ['ADMIN'],
  needsSubscription: true,
  notInSample: true,
  output: z.object({
    data: z.object({ authUrl: z.string(), attemptId: id, expiresAt: time }),
  }),
} as const;

const connecting = { ...beginning, input: z.object({ optionalScopes }) };

const reconnecting = { ...beginning, input: z.object({ optionalScopes, integrationId: id }) };

export const getMs365AuthUrl = defineRoute({
  ...connecting,
  path: '/api/v1/company/ms365/authUrl',
  summary: 'Where to sign in to connect Microsoft 365',
});

export const getMs365ReconnectUrl = defineRoute({
  ...reconnecting,
  path: '/api/v1/company/ms365/reconnect/authUrl',
  summary: 'Where to sign in to re-authorize a Microsoft 365 tenant',
});

export const getGwsAuthUrl = defineRoute({
  ...connecting,
  path: '/api/v1/company/gw/authUrl',
  summary: 'Where to sign in to connect Google Workspace',
});

export const getGwsReconnectUrl = defineRoute({
  ...reconnecting,
  path: '/api/v1/company/gw/reconnect/authUrl',
  summary: 'Where to sign in to re-authorize a Google Workspace account',
});

export const getSlackAuthUrl = defineRoute({
  ...connecting,
  path: '/api/v1/company/slack/authUrl',
  summary: 'Where to sign in to connect Slack',
});

export const getSlackReconnectUrl = defineRoute({
  ...reconnecting,
  path: '/api/v1/company/slack/reconnect/authUrl',
  summary: 'Where to sign in to re-authorize a Slack workspace',
});

export const getAzureAuthUrl = defineRoute({
  ...connecting,
  path: '/api/v1/company/azurecloud/authUrl',
  summary: 'Where to sign in to connect Azure',
});

export const getAzureReconnectUrl = defineRoute({
  ...reconnecting,
  path: '/api/v1/company/azurecloud/reconnect/authUrl',
  summary: 'Where to sign in to re-authorize an Azure subscription',
});

export const getGcpAuthUrl = defineRoute({
  ...connecting,
  path: '/api/v1/company/gcp/authUrl',
  summary: 'Where to sign in to connect Google Cloud',
});

export const getGcpReconnectUrl = defineRoute({
  ...reconnecting,
  path: '/api/v1/company/gcp/reconnect/authUrl',
  summary: 'Where to sign in to re-authorize a Google Cloud project',
});

export const getDefenderAuthUrl = defineRoute({
  ...connecting,
  path: '/api/v1/company/microsoft-defender/authUrl',
  summary: 'Where to sign in to connect Microsoft Defender',
});

export const getDefenderReconnectUrl = defineRoute({
  ...reconnecting,
  path: '/api/v1/company/microsoft-defender/reconnect/authUrl',
  summary: 'Where to sign in to re-authorize a Microsoft Defender tenant',
});

/** Each platform's routes to connect, and to reconnect. */
export const AUTH_URL_ROUTES = {
  MS365: [getMs365AuthUrl, getMs365ReconnectUrl],
  GWS: [getGwsAuthUrl, getGwsReconnectUrl],
  SLACK: [getSlackAuthUrl, getSlackReconnectUrl],
  AZURE: [getAzureAuthUrl, getAzureReconnectUrl],
  GCP: [getGcpAuthUrl, getGcpReconnectUrl],
  MICROSOFT_DEFENDER: [getDefenderAuthUrl, getDefenderReconnectUrl],
} as const satisfies Record<SignInPlatformCode, unknown>;

const choosing = {
  method: 'POST',
  access: ['ADMIN'],
  needsSubscription: true,
  notInSample: true,
} as const;

const authorizing = {
  ...choosing,
  input: z.object({ attemptId: id }),
  output: z.object({
    data: z.array(z.object({ accountId: z.string(), name: z.string(), isConnected: z.boolean() })),
  }),
};

const binding = {
  ...choosing,
  input: z.object({
    attemptId: id,
    accountIds: z.array(text(200)).min(1, 'Choose at least one.').max(1000),
  }),
  output: z.object({ data: z.array(integrationAccount) }),
};

export const authorizeAzure = defineRoute({
  ...authorizing,
  path: '/api/v1/company/azurecloud/authorize',
  summary: 'The subscriptions that a sign-in whose status is `choosing` can read',
});

export const bindAzureSubscriptions = defineRoute({
  ...binding,
  path: '/api/v1/company/azurecloud/subscription/bind',
  summary: 'Connect the chosen subscriptions, each as an account',
});

export const authorizeGcp = defineRoute({
  ...authorizing,
  path: '/api/v1/company/gcp/authorize',
  summary: 'The projects that a sign-in whose status is `choosing` can read',
});

export const bindGcpProjects = defineRoute({
  ...binding,
  path: '/api/v1/company/gcp/project/bind',
  summary: 'Connect the chosen projects, each as an account',
});

export const getSignInAttempt = defineRoute({
  method: 'GET',
  path: '/api/v1/oauth/attempts/:attemptId',
  summary: 'How a sign-in ended, or `waiting` if it has not within `waitSeconds`',
  access: ['ADMIN'],
  input: z.object({
    attemptId: id,
    waitSeconds: z.coerce.number<number>().min(0).max(10).default(0),
  }),
  output: z.discriminatedUnion('status', [
    z.object({ status: z.enum(['waiting', 'finishing', 'choosing']) }),
    z.object({ status: z.literal('connected'), account: integrationAccount }),
    z.object({ status: z.literal('failed'), error: apiErrorSchema }),
  ]),
});

export const cancelSignInAttempt = defineRoute({
  method: 'DELETE',
  path: '/api/v1/oauth/attempts/:attemptId',
  summary: 'End a sign-in that is still waiting, so that its link no longer works',
  access: ['ADMIN'],
  input: z.object({ attemptId: id }),
  output: done,
});
