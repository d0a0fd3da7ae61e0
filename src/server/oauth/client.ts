import * as oauth from 'openid-client';
import { z } from 'zod';
import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import { VENDOR_NAMES, type Vendor } from '../../shared/contract/oauth.ts';
import { refusal } from './refusals.ts';
import { movedTo, VENDOR_DIALECTS } from './vendors.ts';

/** An OAuth app as it talks to its vendor. */
export interface OAuthClient {
  vendor: Vendor;
  clientId: string;
  /** Absent for a public client. */
  secret: string | undefined;
  tenant: string;
  /** Replaces the vendor's own origin. */
  origin: string | undefined;
}

export interface Tokens {
  accessToken: string;
  refreshToken?: string;
  /** Absent where it lasts until it is revoked. */
  expiresInSeconds?: number;
  /** Absent where they are those that were asked for. */
  scopes?: string[];
  /** Slack's id for the app, which is not its client id. */
  ownAppId?: string;
}

export const TOKEN_TIMEOUT_SECONDS = 20;

const tokenReply = z.looseObject({
  error: z.string().optional(),
  error_description: z.string().optional(),
  app_id: z.string().optional(),
  authed_user: z.looseObject({ access_token: z.string().optional() }).optional(),
});

/**
 * Slack reports errors under status 200, nests a user's token and calls its type "user". No ID
 * token is asked for, and the platform's own API says whose account it is, so any is dropped.
 */
function standardFetch(vendor: Vendor): oauth.CustomFetch {
  return async (url, options) => {
    const response = await fetch(url, options as RequestInit);
    const { data } = tokenReply.safeParse(await response.json().catch(() => undefined));
    if (response.status >= 500 || response.status === 429) throw refusal(vendor, 'server_error');
    if (data?.error !== undefined) throw refusal(vendor, data.error, data.error_description);
    const tokens = data?.authed_user?.access_token === undefined ? data : data.authed_user;
    const standard = { ...tokens, app_id: data?.app_id, token_type: 'Bearer', id_token: undefined };
    return Response.json(standard, { status: response.ok ? 200 : 400 });
  };
}

function configure({ vendor, clientId, secret, tenant, origin }: OAuthClient): oauth.Configuration {
  const { authorizeUrl, tokenUrl } = VENDOR_DIALECTS[vendor];
  const authorization_endpoint = movedTo(origin, authorizeUrl(tenant));
  const configuration = new oauth.Configuration(
    {
      issuer: new URL(authorization_endpoint).origin,
      authorization_endpoint,
      token_endpoint: movedTo(origin, tokenUrl(tenant)),
    },
    clientId,
    undefined,
    secret === undefined ? oauth.None() : oauth.ClientSecretPost(secret),
  );
  configuration.timeout = TOKEN_TIMEOUT_SECONDS;
  configuration[oauth.customFetch] = standardFetch(vendor);
  if (origin?.startsWith('http:')) oauth.allowInsecureRequests(configuration);
  return configuration;
}

/** Only ever rejects with a ConnectionError: the library's own errors hold the reply, tokens and all. */
async function grant(
  client: OAuthClient,
  request: (configuration: oauth.Configuration) => Promise<oauth.TokenEndpointResponse>,
): Promise<Tokens> {
  try {
    const reply = await request(configure(client));
    return {
      accessToken: reply.access_token,
      refreshToken: reply.refresh_token,
      expiresInSeconds: reply.expires_in,
      scopes: reply.scope?.split(/[ ,]+/).filter(Boolean),
      ownAppId: typeof reply.app_id === 'string' ? reply.app_id : undefined,
    };
  } catch (error) {
    const refused = [error, error instanceof Error && error.cause];
    throw (
      refused.find((each) => each instanceof ConnectionError) ??
      new ConnectionError(
        'unreachable',
        `${VENDOR_NAMES[client.vendor]}'s sign-in service gave no usable answer.`,
        'Check the network and any proxy, then try again.',
      )
    );
  }
}

export interface Authorization {
  redirectUri: string;
  verifier: string;
}

export async function authorizationUrl(
  client: OAuthClient,
  { redirectUri, verifier }: Authorization,
  scopes: readonly string[],
  state: string,
): Promise<string> {
  return oauth.buildAuthorizationUrl(configure(client), {
    ...VENDOR_DIALECTS[client.vendor].authorizeParameters(scopes),
    redirect_uri: redirectUri,
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
  }).href;
}

/** The caller has checked the state, and each vendor has its own redirect path against mix-ups. */
export function redeemCode(
  client: OAuthClient,
  { redirectUri, verifier }: Authorization,
  code: string,
): Promise<Tokens> {
  const answer = new URL(`${redirectUri}?${new URLSearchParams({ code }).toString()}`);
  return grant(client, (configuration) =>
    oauth.authorizationCodeGrant(configuration, answer, { pkceCodeVerifier: verifier }),
  );
}

export function redeemRefreshToken(client: OAuthClient, refreshToken: string): Promise<Tokens> {
  return grant(client, (configuration) => oauth.refreshTokenGrant(configuration, refreshToken));
}

export function appOnlyToken(client: OAuthClient, scope: string): Promise<Tokens> {
  return grant(client, (configuration) => oauth.clientCredentialsGrant(configuration, { scope }));
}

/** False where the vendor could not be told; our own copy is gone either way. */
export async function revokeToken(
  vendor: Vendor,
  origin: string | undefined,
  token: string,
): Promise<boolean> {
  const { revokeUrl } = VENDOR_DIALECTS[vendor];
  if (revokeUrl === undefined) return true;
  return (
    fetch(movedTo(origin, revokeUrl), {
      method: 'POST',
      body: new URLSearchParams({ token }),
      redirect: 'manual',
      signal: AbortSignal.timeout(5000),
    })
      // Slack refuses under status 200.
      .then(async (reply) => reply.ok && !/"ok":\s*false/.test(await reply.text()))
      .catch(() => false)
  );
}
