import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import {
  connectAppOnly,
  createConsentLink,
  SIGN_IN_PLATFORMS,
  withdrawConsentLink,
} from '../../shared/contract/oauth.ts';
import { DAY } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { tenantOf } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import type { Services } from '../services.ts';
import { accountView } from '../sources/account-view.ts';
import { clientOf, holdsSecret, type App, type Caller } from './apps.ts';
import { appOnlyToken } from './client.ts';
import { accountsBehind, callerBehind, saveAccounts, type SignedIn } from './connect.ts';
import { appOnlyScope } from './connectors.ts';
import { grantOf } from './grant.ts';
import { consentUrl } from './redirects.ts';
import { requireApp } from './sign-in.ts';
import { openState, sealState } from './state.ts';

const LINK_LIFETIME = 30 * DAY;

/**
 * An app can read every tenant that has consented to it, and nothing in Microsoft's redirect proves
 * whose tenant that was. So only those who manage the app, and hold its secret, may name one.
 */
async function requireOwnApp(caller: Caller, services: Services): Promise<App> {
  const app = await requireApp(services, caller.company.id, 'microsoft');
  if (holdsSecret(caller, app, services)) return app;
  throw new AppError('FORBIDDEN', 'Only whoever registered the OAuth app may connect app-only.', {
    cure: 'Ask them, sign in instead, or register an app for this company.',
  });
}

async function connectTenant(tenant: string, caller: Caller, services: Services): Promise<string> {
  const app = await requireOwnApp(caller, services);
  const client = { ...clientOf(app, true, services), tenant };
  const tokens = await appOnlyToken(client, appOnlyScope('MS365'));
  const signedIn: SignedIn = {
    grant: grantOf(tokens, services.now()),
    access: {
      platform: 'MS365',
      appId: app.id,
      clientId: app.client_id,
      optionalScopes: [],
      isAppOnly: true,
      isConfidential: true,
    },
  };
  const [id = ''] = await saveAccounts(
    signedIn,
    await accountsBehind(signedIn, services),
    caller,
    services,
  );
  await tenantOf(services, caller.company.id).write((db) =>
    db.deleteFrom('consent_links').where('tenant', '=', tenant).execute(),
  );
  return id;
}

const createLink = handle(createConsentLink, async ({ tenant }, context) => {
  const { services, company, user, audit } = context;
  const { clientId } = clientOf(await requireOwnApp(context, services), true, services);
  const expiresAt = services.now() + LINK_LIFETIME;
  const state = sealState(services.vault, 'consent', {
    companyId: company.id,
    userId: user.id,
    tenant,
    expiresAt,
  });
  const url = consentUrl({ tenant, clientId, scope: appOnlyScope('MS365'), state }, services);
  await context.tenant.write(async (db, tx) => {
    await db.deleteFrom('consent_links').where('tenant', '=', tenant).execute();
    await db.insertInto('consent_links').values({ tenant, url, created_at: tx.now }).execute();
    await audit(tx, 'consent_link.created', `Made an admin consent link for ${tenant}.`);
  });
  return { url };
});

const connect = handle(connectAppOnly, async ({ tenant }, context) => {
  const id = await connectTenant(tenant, context, context.services);
  return context.tenant.read((db) => accountView(db, id, context.services));
});

const withdraw = handle(withdrawConsentLink, (input, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    await db.deleteFrom('consent_links').where('tenant', '=', input.tenant).execute();
    await audit(tx, 'consent_link.withdrawn', `Withdrew the consent link for ${input.tenant}.`);
    return { success: true } as const;
  }),
);

export const consentHandlers = [createLink, connect, withdraw];

/** Gives the screen to show the tenant's admin. The tenant is the link's, never the redirect's. */
export async function finishConsent(
  parameters: URLSearchParams,
  services: Services,
): Promise<string> {
  // Microsoft sends admin_consent=True with a refusal too.
  const error = parameters.get('error');
  const platform = SIGN_IN_PLATFORMS.find((code) => code === parameters.get('state'));
  const pages = platform === 'AZURE' ? '/admin-consent/azurecloud' : '/admin-consent';
  if (error !== null) return `${pages}/error?${new URLSearchParams({ error }).toString()}`;
  // Consent to a sign-in's permissions connects nothing by itself.
  if (platform) return `${pages}/success`;
  const link = openState(services.vault, 'consent', parameters.get('state'));
  if (!link) return '/admin-consent/error?error=invalid_grant';
  const waiting = await tenantOf(services, link.companyId).read((db) =>
    db
      .selectFrom('consent_links')
      .select('url')
      .where('tenant', '=', link.tenant)
      .executeTakeFirst(),
  );
  const isWaiting =
    URL.parse(waiting?.url ?? '')?.searchParams.get('state') === parameters.get('state');
  try {
    if (isWaiting && services.now() < link.expiresAt) {
      await connectTenant(link.tenant, await callerBehind(link, services), services);
    }
  } catch (failure) {
    // Consent can take minutes to apply. The link stays listed, to be connected from there.
    if (!(failure instanceof ConnectionError || failure instanceof AppError)) throw failure;
  }
  return '/admin-consent/success';
}
