import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';

/** oidc-provider as a company's own. Whoever is `next` is signed in without a question. */
export async function startIdentityProvider(redirectUri: string) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const state = { next: { sub: '', email: '', email_verified: true } };
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
    format: 'jwk',
  });
  const provider = new Provider(issuer, {
    jwks: { keys: [key] },
    cookies: { keys: ['test'] },
    clients: [{ client_id: 'parapet', client_secret: 'planted', redirect_uris: [redirectUri] }],
    claims: { email: ['email', 'email_verified'] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_context, accountId) => ({ accountId, claims: () => state.next }),
    ttl: { Interaction: 60, Session: 60, Grant: 60, AccessToken: 60, IdToken: 60 },
  });
  const answer = provider.callback();
  async function serve(request: IncomingMessage, response: ServerResponse) {
    if (!request.url!.startsWith('/interaction/')) return answer(request, response);
    const accountId = state.next.sub;
    const grant = new provider.Grant({ accountId, clientId: 'parapet' });
    grant.addOIDCScope('openid email');
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }
  server.on('request', (request, response) => void serve(request, response));
  return Object.assign(state, {
    issuer,
    env: {
      PARAPET_OIDC_ISSUER: issuer,
      PARAPET_OIDC_CLIENT_ID: 'parapet',
      PARAPET_OIDC_CLIENT_SECRET: 'planted',
    },
    close: () => server.close().closeAllConnections(),
  });
}
