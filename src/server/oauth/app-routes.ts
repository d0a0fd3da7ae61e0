import { randomBytes } from 'node:crypto';
import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import {
  deleteOAuthApp,
  getOAuthSetup,
  saveOAuthApp,
  VENDOR_NAMES,
  VENDOR_OF,
} from '../../shared/contract/oauth.ts';
import { AppError } from '../app-error.ts';
import { transact } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import type { Services } from '../services.ts';
import { openAppSecret, sealAppSecret } from './app-secret.ts';
import {
  appId,
  appsServing,
  appView,
  breadthOf,
  clientOf,
  isManagedBy,
  placesFor,
  type App,
} from './apps.ts';
import { redeemCode } from './client.ts';
import { CONNECTORS, scopesFor } from './connectors.ts';
import { consentRedirect, consentUrl, registeredRedirect } from './redirects.ts';
import { moveSources } from './sources-of-app.ts';
import { VENDOR_DIALECTS } from './vendors.ts';

const setup = handle(getOAuthSetup, async ({ platform }, context) => {
  const { services, company, tenant } = context;
  const vendor = VENDOR_OF[platform];
  const [app] = await services.database.read((db) => appsServing(db, company.id, vendor));
  const links = await tenant.read((db) =>
    db.selectFrom('consent_links').selectAll().orderBy('tenant').execute(),
  );
  const { uri, isWeb } = registeredRedirect(vendor, services);
  return {
    permissions: [...CONNECTORS[platform].permissions],
    app: app ? appView(app, context, services) : null,
    reaches: placesFor(context).map(({ reach }) => reach),
    redirectUri: uri,
    isWebRedirect: isWeb,
    consentRedirectUri: consentRedirect(services),
    adminConsentUrl:
      app?.vendor === 'microsoft'
        ? consentUrl(
            {
              tenant: app.tenant,
              clientId: app.client_id,
              scope: scopesFor(platform, []).join(' '),
              state: platform,
            },
            services,
          )
        : null,
    consentLinks: (platform === 'MS365' ? links : []).map((link) => ({
      tenant: link.tenant,
      url: link.url,
      createdAt: isoTime(link.created_at),
    })),
  };
});

/** Redeems a code that was never issued: a vendor that knows the app objects to the code alone. */
async function testApp(app: App, services: Services): Promise<void> {
  const { pattern, looksLike } = VENDOR_DIALECTS[app.vendor].clientIdForm;
  if (!pattern.test(app.client_id)) {
    const message = `A ${VENDOR_NAMES[app.vendor]} client ID looks like ${looksLike}.`;
    throw new AppError('INVALID_INPUT', message, { field: 'clientId' });
  }
  const { uri, isWeb } = registeredRedirect(app.vendor, services);
  if (app.secret === null && (isWeb || VENDOR_DIALECTS[app.vendor].sendsSecret === 'always')) {
    throw new AppError('INVALID_INPUT', 'Client secret is required!', { field: 'clientSecret' });
  }
  const authorization = { redirectUri: uri, verifier: randomBytes(32).toString('base64url') };
  await redeemCode(clientOf(app, isWeb, services), authorization, 'parapet-test').catch(
    (error: ConnectionError) => {
      if (error.problem === 'unreachable') throw error;
      if (error.problem !== 'credentials') return;
      throw new ConnectionError(
        error.problem,
        error.message,
        'Compare the values with its console.',
      );
    },
  );
}

const save = handle(saveOAuthApp, async (input, context) => {
  const { services, company, audit } = context;
  const place = placesFor(context).find(({ reach }) => reach === input.reach);
  if (!place) {
    const who = input.reach === 'server' ? "this server's operator" : 'a service provider';
    throw new AppError('FORBIDDEN', `Only ${who} may register an app for other companies.`);
  }
  const { vendor, clientId, clientSecret, tenant } = input;
  const id = appId({ vendor, ...place });
  const serving = await services.database.read((db) => appsServing(db, company.id, vendor));
  const mine = serving.filter((each) => isManagedBy(context, each));
  const same = mine.filter((each) => each.client_id === clientId);
  // A saved secret is never handed down to a place that more people manage.
  const earlier = same.find((each) => breadthOf(each) <= breadthOf(place));
  const secret = clientSecret
    ? { value: clientSecret, givenBy: (company.managedBy ?? company).id }
    : earlier && openAppSecret(earlier, services.vault);
  if (
    vendor === 'microsoft' &&
    VENDOR_DIALECTS[vendor].clientIdForm.pattern.test(clientSecret ?? '')
  ) {
    throw new AppError('INVALID_INPUT', "That is the secret's ID. Copy its Value instead.", {
      field: 'clientSecret',
    });
  }
  const app = {
    id,
    vendor,
    ...place,
    client_id: clientId,
    tenant: vendor === 'microsoft' ? tenant : '',
    secret: secret ? sealAppSecret(secret, id, services.vault) : null,
  };
  await testApp(app, services);
  // The same app, saved for fewer companies before, would go on hiding this one.
  const widened = same.filter((each) => breadthOf(each) < breadthOf(app)).map((each) => each.id);
  await transact(services, null, async (tx) => {
    await tx.server
      .deleteFrom('oauth_apps')
      .where('id', 'in', [id, ...widened])
      .execute();
    await tx.server.insertInto('oauth_apps').values(app).execute();
    await audit(tx, 'oauth_app.saved', `Saved the ${VENDOR_NAMES[vendor]} OAuth app ${clientId}.`);
  });
  await moveSources(services, widened, app);
  return appView(app, context, services);
});

const remove = handle(deleteOAuthApp, ({ id }, context) =>
  transact(context.services, null, async (tx) => {
    const app = await tx.server
      .selectFrom('oauth_apps')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    if (!app || !isManagedBy(context, app)) {
      throw new AppError('NOT_FOUND', 'There is no such OAuth app among those that you manage.');
    }
    await tx.server.deleteFrom('oauth_apps').where('id', '=', id).execute();
    const detail = `Removed the ${VENDOR_NAMES[app.vendor]} OAuth app ${app.client_id}.`;
    await context.audit(tx, 'oauth_app.removed', detail);
    return { success: true } as const;
  }),
);

export const oauthAppHandlers = [setup, save, remove];
