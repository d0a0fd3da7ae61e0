import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';
import type { Vendor } from '../../src/shared/contract/oauth.ts';
import { defenderToken } from './defender/stand-in.ts';
import { followRedirects } from './follow-redirects.ts';

export const CLIENT_IDS = {
  microsoft: '00001111-aaaa-2222-bbbb-3333cccc4444',
  google: '1234-parapet.apps.googleusercontent.com',
  slack: '1234567890.1234567890123',
};
export const CLIENT_SECRET = 'planted-client-secret';

const KEY = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' });

const PATHS: Record<Vendor, [authorize: RegExp, token: RegExp]> = {
  microsoft: [/^\/[\w.-]+\/oauth2\/v2\.0\/authorize$/, /^\/[\w.-]+\/oauth2\/v2\.0\/token$/],
  google: [/^\/o\/oauth2\/v2\/auth$/, /^\/token$/],
  slack: [/^\/oauth\/v2\/authorize$/, /^\/api\/oauth\.v2\.access$/],
};

/**
 * oidc-provider behind one vendor's paths. It demands PKCE, rotates refresh tokens, and ends the
 * whole grant if one is used twice. Slack's replies are put in Slack's documented envelope.
 */
export async function startOAuth(
  vendor: Vendor,
  { redirectUris = [] as string[], isConfidential = vendor === 'google' } = {},
) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const state = {
    /** Access tokens that the vendor's API should accept. */
    live: new Set<string>(),
    /** Every token that was ever issued. */
    issued: [] as string[],
    tokenRequests: [] as Record<string, string>[],
    authorizations: [] as URLSearchParams[],
    revoked: [] as string[],
    isDown: false,
    /** Tenants whose admin has consented to the app. */
    consented: new Set<string>(),
  };
  const provider = new Provider(url, {
    jwks: { keys: [KEY] },
    cookies: { keys: ['test'] },
    clients: [
      {
        client_id: CLIENT_IDS[vendor],
        application_type: 'native',
        id_token_signed_response_alg: 'ES256',
        grant_types: [
          'authorization_code',
          'refresh_token',
          ...(isConfidential ? ['client_credentials'] : []),
        ],
        redirect_uris: [
          ...['127.0.0.1', 'localhost'].map((host) => `http://${host}/oauth/callback/${vendor}`),
          ...redirectUris,
        ],
        ...(isConfidential
          ? { client_secret: CLIENT_SECRET, token_endpoint_auth_method: 'client_secret_post' }
          : { token_endpoint_auth_method: 'none' }),
      },
    ],
    pkce: { required: () => true },
    issueRefreshToken: () => true,
    expiresWithSession: () => false,
    rotateRefreshToken: true,
    clientBasedCORS: () => false,
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    renderError: (context, out) => void (context.body = out),
    ttl: {
      AccessToken: 3600,
      ClientCredentials: 3600,
      RefreshToken: 86_400,
      Grant: 86_400,
      Interaction: 600,
      Session: 600,
    },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        defaultResource: () => 'urn:api',
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({
          scope: state.authorizations.map((each) => each.get('scope')).join(' '),
          accessTokenFormat: 'opaque',
        }),
      },
    },
  });
  provider.use(async (context, next) => {
    await next();
    if (context.path !== '/token') return;
    state.tokenRequests.push({ ...context.oidc?.body });
    const reply = context.body as Record<string, string>;
    if (reply.scope?.includes('api.securitycenter.microsoft.com'))
      reply.access_token = defenderToken(reply.access_token);
    if (reply.access_token) state.live.add(reply.access_token);
    state.issued.push(
      ...[reply.access_token, reply.refresh_token].filter((token) => token !== undefined),
    );
    if (vendor !== 'slack') return;
    const error = reply.error === 'invalid_client' ? 'invalid_client_id' : 'invalid_code';
    context.status = 200;
    context.body = reply.error
      ? { ok: false, error }
      : {
          ok: true,
          app_id: 'APARAPET',
          authed_user: {
            ...reply,
            id: 'U1',
            token_type: 'user',
            scope: reply.scope?.replaceAll(' ', ','),
          },
        };
  });
  const callback = provider.callback();

  async function interact(
    request: IncomingMessage,
    response: ServerResponse,
    answer: string | null,
  ) {
    const { params } = await provider.interactionDetails(request, response);
    if (answer === null) {
      response.setHeader('content-type', 'text/html');
      response.end(
        '<title>Sign in</title><a href="?answer=allow">Allow</a> <a href="?answer=deny">Deny</a>',
      );
      return;
    }
    const grant = new provider.Grant({ accountId: 'admin', clientId: CLIENT_IDS[vendor] });
    grant.addResourceScope('urn:api', String(params.scope));
    const allowed = { login: { accountId: 'admin' }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(
      request,
      response,
      answer === 'allow' ? allowed : { error: 'access_denied' },
    );
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams } = new URL(request.url!, url);
    const [authorize, token] = PATHS[vendor];
    if (state.isDown) return void response.writeHead(503).end('Service Unavailable');
    if (pathname.startsWith('/interaction/'))
      return interact(request, response, searchParams.get('answer'));
    if (pathname.endsWith('revoke')) {
      for await (const chunk of request)
        state.revoked.push(new URLSearchParams(String(chunk)).get('token')!);
      return void response.end('{"ok":true}');
    }
    if (authorize.test(pathname)) {
      if (vendor === 'slack')
        searchParams.set('scope', searchParams.get('user_scope')!.replaceAll(',', ' '));
      state.authorizations.push(new URLSearchParams(searchParams));
      searchParams.set('prompt', 'login');
      request.url = `/auth?${searchParams.toString()}`;
    } else if (token.test(pathname)) {
      const tenant = pathname.split('/')[1]!;
      if (vendor === 'microsoft' && tenant !== 'organizations' && !state.consented.has(tenant)) {
        const error_description =
          'AADSTS7000229: The client application is missing service principal in the tenant.';
        response.writeHead(401, { 'content-type': 'application/json' });
        return void response.end(JSON.stringify({ error: 'invalid_client', error_description }));
      }
      request.url = '/token';
    }
    return callback(request, response);
  }
  server.on('request', (request, response) => void serve(request, response));

  const signIn = (authUrl: string, answer: 'allow' | 'deny' = 'allow') =>
    followRedirects(authUrl, (address) => {
      if (address.pathname.startsWith('/interaction/')) address.search = `answer=${answer}`;
    });

  return Object.assign(state, {
    url,
    signIn,
    /** As an admin who withdraws the app's access would. */
    async withdraw() {
      state.live.clear();
      for (const token of state.issued) await (await provider.RefreshToken.find(token))?.destroy();
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  });
}
