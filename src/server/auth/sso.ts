import * as oidc from 'openid-client';
import { z } from 'zod';
import { finishSso, SSO_RETURN_PATH, startSso } from '../../shared/contract/sso.ts';
import { MINUTE } from '../../shared/domain/time.ts';
import { errorMessage } from '../../shared/error-message.ts';
import { AppError } from '../app-error.ts';
import { auditAccount } from '../audit/record.ts';
import type { SsoSettings } from '../config.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Transaction } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { derivedId } from '../ids.ts';
import type { Services } from '../services.ts';
import { userByEmail, userById, type User } from './accounts.ts';
import { admit } from './admit.ts';

const TICKET = 'sso ticket';
const TICKET_LIFETIME = 10 * MINUTE;
const TIMEOUT_SECONDS = 15;

const ticketText = jsonColumn(
  z.object({ verifier: z.string(), state: z.string(), nonce: z.string(), expiresAt: z.number() }),
);

interface Identity {
  issuer: string;
  subject: string;
  /** Only if the provider, or the operator's list of domains, vouches for it. */
  email: string | undefined;
}

const start = handle(startSso, async (_input, { services }) => {
  const { provider, returnUrl } = await discover(services);
  const checks = {
    verifier: oidc.randomPKCECodeVerifier(),
    state: oidc.randomState(),
    nonce: oidc.randomNonce(),
  };
  const url = oidc.buildAuthorizationUrl(provider, {
    redirect_uri: returnUrl.href,
    scope: 'openid email',
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
  });
  const ticket = ticketText.write({ ...checks, expiresAt: services.now() + TICKET_LIFETIME });
  return { url: url.href, ticket: services.vault.seal(ticket, TICKET) };
});

const finish = handle(finishSso, async ({ ticket, returned }, context) => {
  const identity = await identityOf(ticket, returned, context.services);
  return admit((tx) => memberWith(identity, tx), context);
});

export const ssoHandlers = [start, finish];

async function discover({
  sso,
  baseUrl,
  log,
}: Services): Promise<{ sso: SsoSettings; provider: oidc.Configuration; returnUrl: URL }> {
  const base = baseUrl();
  if (!sso || base === null) throw new AppError('NOT_FOUND', 'This server has no single sign-on.');
  const { issuer, clientId, clientSecret, name } = sso;
  try {
    const provider = await oidc.discovery(new URL(issuer), clientId, clientSecret, undefined, {
      timeout: TIMEOUT_SECONDS,
      // The settings allow plain HTTP only on loopback.
      execute: issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : [],
    });
    return { sso, provider, returnUrl: new URL(SSO_RETURN_PATH, base) };
  } catch (error) {
    log.warn(`PARAPET_OIDC_ISSUER cannot be used: ${errorMessage(error)}`);
    throw new AppError('CONNECTION_FAILED', `The server cannot reach ${name}.`, {
      cure: 'Try again, or log in with your password.',
    });
  }
}

async function identityOf(ticket: string, returned: string, services: Services): Promise<Identity> {
  const { sso, provider, returnUrl } = await discover(services);
  const text = services.vault.open(ticket, TICKET);
  const checks = text === null ? undefined : ticketText.read(text);
  if (!checks || checks.expiresAt < services.now()) {
    throw new AppError('EXPIRED', 'This sign-in took too long.', { cure: 'Start it again.' });
  }
  returnUrl.search = returned.replace(/^[^?]*\?/, '');
  try {
    const tokens = await oidc.authorizationCodeGrant(provider, returnUrl, {
      pkceCodeVerifier: checks.verifier,
      expectedState: checks.state,
      expectedNonce: checks.nonce,
    });
    const claims = z.looseObject({ iss: z.string(), sub: z.string() }).parse(tokens.claims());
    const about =
      'email' in claims
        ? claims
        : await oidc.fetchUserInfo(provider, tokens.access_token, claims.sub);
    const email = typeof about.email === 'string' ? about.email.toLowerCase() : '';
    const isVouched =
      about.email_verified === true || sso.domains.some((domain) => email.endsWith(`@${domain}`));
    return { issuer: claims.iss, subject: claims.sub, email: isVouched ? email : undefined };
  } catch (error) {
    services.log.warn(`A single sign-on failed: ${errorMessage(error)}`);
    throw new AppError('WRONG_CREDENTIALS', `The sign-in with ${sso.name} was not accepted.`, {
      cure: 'Start it again.',
    });
  }
}

/** The email finds a member once. After that only the subject does, since an address can pass on. */
async function memberWith({ issuer, subject, email }: Identity, tx: Transaction): Promise<User> {
  const id = derivedId(issuer, subject);
  const identities = tx.server.selectFrom('sso_identities').select('user_id');
  const known = await identities.where('id', '=', id).executeTakeFirst();
  if (known) return userById(tx.server, known.user_id);
  if (email === undefined) {
    throw new AppError('FORBIDDEN', 'Your identity provider did not confirm your email.', {
      cure: "Verify it there, or ask this server's operator to list its domain in PARAPET_OIDC_DOMAINS.",
    });
  }
  const user = await userByEmail(tx.server, email);
  if (!user?.is_email_verified) {
    throw new AppError('FORBIDDEN', `${email} is not a member here.`, {
      cure: "Accept an invite from your company's admin first.",
    });
  }
  if (
    await identities.where('user_id', '=', user.id).where('issuer', '=', issuer).executeTakeFirst()
  ) {
    throw new AppError('FORBIDDEN', `The member ${email} signs in with another identity.`, {
      cure: 'Use that one, or the password.',
    });
  }
  await tx.server.insertInto('sso_identities').values({ id, issuer, user_id: user.id }).execute();
  await auditAccount(tx, user, 'user.sso_linked', `Linked their identity at ${issuer}.`);
  return user;
}
