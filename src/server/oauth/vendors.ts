import type { Vendor } from '../../shared/contract/oauth.ts';

/** Where one vendor's OAuth departs from the others'. */
export interface VendorDialect {
  authorizeUrl: (tenant: string) => string;
  tokenUrl: (tenant: string) => string;
  /** Takes `token` in a form. Microsoft has none. */
  revokeUrl?: string;
  authorizeParameters: (scopes: readonly string[]) => Record<string, string>;
  /** A redirect to this computer makes the app a public client, which must not send its secret. */
  sendsSecret: 'always' | 'with a web redirect';
  /** The loopback host that its console accepts, and the port if that is registered too. */
  loopback: { host: string; port: number };
  clientIdForm: { pattern: RegExp; looksLike: string };
}

export const MICROSOFT_LOGIN = 'https://login.microsoftonline.com';

export const VENDOR_DIALECTS: Record<Vendor, VendorDialect> = {
  microsoft: {
    authorizeUrl: (tenant) =>
      `${MICROSOFT_LOGIN}/${tenant || 'organizations'}/oauth2/v2.0/authorize`,
    tokenUrl: (tenant) => `${MICROSOFT_LOGIN}/${tenant || 'organizations'}/oauth2/v2.0/token`,
    authorizeParameters: (scopes) => ({
      scope: [...scopes, 'offline_access'].join(' '),
      prompt: 'select_account',
    }),
    sendsSecret: 'with a web redirect',
    loopback: { host: 'localhost', port: 0 },
    clientIdForm: {
      pattern: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
      looksLike: '00001111-aaaa-2222-bbbb-3333cccc4444',
    },
  },
  google: {
    authorizeUrl: () => 'https://accounts.google.com/o/oauth2/v2/auth',
    tokenUrl: () => 'https://oauth2.googleapis.com/token',
    revokeUrl: 'https://oauth2.googleapis.com/revoke',
    // A web client gets a refresh token only with both of these.
    authorizeParameters: (scopes) => ({
      scope: scopes.join(' '),
      access_type: 'offline',
      prompt: 'consent select_account',
    }),
    sendsSecret: 'always',
    loopback: { host: '127.0.0.1', port: 0 },
    clientIdForm: {
      pattern: /^[\w-]+\.apps\.googleusercontent\.com$/,
      looksLike: '1234-abcd.apps.googleusercontent.com',
    },
  },
  slack: {
    authorizeUrl: () => 'https://slack.com/oauth/v2/authorize',
    tokenUrl: () => 'https://slack.com/api/oauth.v2.access',
    revokeUrl: 'https://slack.com/api/auth.revoke',
    // `scope` is for bots, which a desktop redirect may not ask for.
    authorizeParameters: (scopes) => ({ scope: '', user_scope: scopes.join(',') }),
    sendsSecret: 'with a web redirect',
    loopback: { host: 'localhost', port: 7274 },
    clientIdForm: { pattern: /^\d+\.\d+$/, looksLike: '1234567890.1234567890123' },
  },
};

/** The same address on another origin, where the configuration names one. */
export function movedTo(origin: string | undefined, address: string): string {
  const { pathname, search } = new URL(address);
  return origin === undefined ? address : `${new URL(origin).origin}${pathname}${search}`;
}
