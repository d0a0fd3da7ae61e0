import { z } from 'zod';
import { done, id, requiredText, text, time } from './fields.ts';
import { integrationAccount } from './integrations.ts';
import { defineRoute } from './route.ts';

export const VENDORS = ['microsoft', 'google', 'slack'] as const;

export type Vendor = (typeof VENDORS)[number];

export const VENDOR_NAMES: Record<Vendor, string> = {
  microsoft: 'Microsoft',
  google: 'Google',
  slack: 'Slack',
};

export const SIGN_IN_PLATFORMS = [
  'MS365',
  'GWS',
  'SLACK',
  'AZURE',
  'GCP',
  'MICROSOFT_DEFENDER',
] as const;

export type SignInPlatformCode = (typeof SIGN_IN_PLATFORMS)[number];

export const VENDOR_OF: Record<SignInPlatformCode, Vendor> = {
  MS365: 'microsoft',
  GWS: 'google',
  SLACK: 'slack',
  AZURE: 'microsoft',
  GCP: 'google',
  MICROSOFT_DEFENDER: 'microsoft',
};

const vendor = z.enum(VENDORS);

const reach = z
  .enum(['company', 'clients', 'server'])
  .describe('Whom it serves: one company, a provider and all its clients, or the whole server.');

export type AppReach = z.infer<typeof reach>;

const oauthApp = z.object({
  id,
  clientId: z.string(),
  tenant: z.string(),
  hasSecret: z.boolean(),
  reach,
  isManagedByCaller: z.boolean(),
});

export type OAuthApp = z.infer<typeof oauthApp>;

const permission = z.object({
  name: z.string(),
  why: z.string(),
  isOptional: z.boolean().optional(),
  isAppOnly: z.boolean().optional(),
});

export type Permission = z.infer<typeof permission>;

export const getOAuthSetup = defineRoute({
  method: 'GET',
  path: '/api/v1/oauth/setup/:platform',
  summary: "A connector's permissions, the OAuth app that it would use, and the values to register",
  access: ['ADMIN'],
  input: z.object({ platform: z.enum(SIGN_IN_PLATFORMS) }),
  output: z.object({
    permissions: z.array(permission),
    app: oauthApp.nullable(),
    reaches: z.array(reach).describe('What the caller may register an app for, widest first.'),
    redirectUri: z.string(),
    isWebRedirect: z.boolean().describe('False when the redirect stays on this computer.'),
    consentRedirectUri: z.string().describe("Microsoft's only: where an admin consent link ends."),
    adminConsentUrl: z
      .string()
      .nullable()
      .describe("Microsoft's only: lets an admin consent to the sign-in's permissions beforehand."),
    consentLinks: z
      .array(z.object({ tenant: z.string(), url: z.string(), createdAt: time }))
      .describe("Microsoft's only: links that have not led to a connection yet."),
  }),
});

export type OAuthSetup = z.infer<typeof getOAuthSetup.output>;

const tenantName = text(253)
  .toLowerCase()
  .regex(
    /^([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|([\da-z-]+\.)+[a-z][\da-z-]+)$/,
    'Give the tenant id, or one of its domains, such as example.onmicrosoft.com.',
  );

export const saveOAuthApp = defineRoute({
  method: 'PUT',
  path: '/api/v1/oauth/apps/:vendor',
  summary: 'Test an OAuth app against its vendor, then save it',
  access: ['ADMIN'],
  notInSample: true,
  input: z.object({
    vendor,
    reach,
    clientId: requiredText('Client ID is required!', 200),
    clientSecret: text(500).optional().describe('Left out or empty, a saved one is kept.'),
    tenant: z
      .union([text(0), tenantName], 'Give the tenant id, or leave it empty.')
      .default('')
      .describe('For a single-tenant Microsoft app.'),
  }),
  output: oauthApp,
});

export const deleteOAuthApp = defineRoute({
  method: 'DELETE',
  path: '/api/v1/oauth/apps/:id',
  summary: 'Forget an OAuth app; accounts that used it have to be reconnected',
  access: ['ADMIN'],
  notInSample: true,
  input: z.object({ id }),
  output: done,
});

const consenting = {
  access: ['ADMIN'],
  needsSubscription: true,
  notInSample: true,
  input: z.object({ tenant: tenantName }),
} as const;

export const createConsentLink = defineRoute({
  ...consenting,
  method: 'POST',
  path: '/api/v1/company/ms365/consent-link',
  summary: "A link with which a tenant's admin lets the OAuth app read it with nobody signed in",
  output: z.object({ url: z.string() }),
});

export const connectAppOnly = defineRoute({
  ...consenting,
  method: 'POST',
  path: '/api/v1/company/ms365/app-only',
  summary: 'Connect a tenant whose admin has consented; only for whoever manages the OAuth app',
  output: integrationAccount,
});

export const withdrawConsentLink = defineRoute({
  method: 'DELETE',
  path: '/api/v1/company/ms365/consent-link',
  summary: 'Stop waiting for a consent link',
  access: ['ADMIN'],
  input: consenting.input,
  output: done,
});
