import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { AppReach, OAuthApp, Vendor } from '../../shared/contract/oauth.ts';
import type { User } from '../auth/accounts.ts';
import type { CompanyAccess } from '../companies/access.ts';
import type { ServerDb } from '../db/database.ts';
import type { OAuthApps } from '../db/oauth-schema.ts';
import { derivedId } from '../ids.ts';
import type { Core } from '../services.ts';
import { openAppSecret } from './app-secret.ts';
import type { OAuthClient } from './client.ts';
import { VENDOR_DIALECTS } from './vendors.ts';

export type App = OAuthApps;

export interface Caller {
  user: User;
  company: CompanyAccess;
}

const NARROWEST_FIRST: readonly AppReach[] = ['company', 'clients', 'server'];

export function breadthOf({ reach }: Pick<App, 'reach'>): number {
  return NARROWEST_FIRST.indexOf(reach);
}

/** The apps that a company may use now, its own first, then its provider's, then the server's. */
export async function appsServing(db: ServerDb, companyId: string, vendor: Vendor): Promise<App[]> {
  const providers = db
    .selectFrom('provider_links')
    .select('provider_id')
    .where('client_id', '=', companyId)
    .where('status', '=', 'accepted');
  const apps = await db
    .selectFrom('oauth_apps')
    .selectAll()
    .where('vendor', '=', vendor)
    .where((eb) =>
      eb.or([
        eb('reach', '=', 'server'),
        eb('owner_id', '=', companyId),
        eb.and([eb('reach', '=', 'clients'), eb('owner_id', 'in', providers)]),
      ]),
    )
    .orderBy('id')
    .execute();
  return apps.toSorted((a, b) => breadthOf(a) - breadthOf(b));
}

/** Where the caller may register an app from this company, widest first, and who then owns it. */
export function placesFor({ user, company }: Caller): Pick<App, 'reach' | 'owner_id'>[] {
  const providerId =
    company.managedBy?.id ?? (company.provider_application === 'approved' ? company.id : undefined);
  return [
    ...(user.is_operator ? [{ reach: 'server', owner_id: null } as const] : []),
    ...(providerId === undefined ? [] : [{ reach: 'clients', owner_id: providerId } as const]),
    { reach: 'company', owner_id: company.id },
  ];
}

export function isManagedBy(caller: Caller, app: App): boolean {
  return placesFor(caller).some(
    ({ reach, owner_id }) => reach === app.reach && owner_id === app.owner_id,
  );
}

/** A client may change an app that its provider registered for it, but the secret is not its own. */
export function holdsSecret(caller: Caller, app: App, { vault }: Pick<Core, 'vault'>): boolean {
  const { id, managedBy } = caller.company;
  const givenBy = openAppSecret(app, vault)?.givenBy ?? id;
  const isTheirs = app.reach === 'server' || givenBy === id || givenBy === managedBy?.id;
  return isTheirs && isManagedBy(caller, app);
}

export function appId({
  vendor,
  reach,
  owner_id,
}: Pick<App, 'vendor' | 'reach' | 'owner_id'>): string {
  return derivedId('oauth-app', vendor, reach, owner_id ?? '');
}

export function appView(app: App, caller: Caller, { vault }: Pick<Core, 'vault'>): OAuthApp {
  return {
    id: app.id,
    clientId: app.client_id,
    tenant: app.tenant,
    hasSecret: openAppSecret(app, vault) !== undefined,
    reach: app.reach,
    isManagedByCaller: isManagedBy(caller, app),
  };
}

/** `isConfidential`: the redirect was to a web server, or nobody signed in at all. */
export function clientOf(
  app: App,
  isConfidential: boolean,
  { vault, endpoints }: Pick<Core, 'vault' | 'endpoints'>,
): OAuthClient {
  const needsSecret = isConfidential || VENDOR_DIALECTS[app.vendor].sendsSecret === 'always';
  const secret = needsSecret ? openAppSecret(app, vault)?.value : undefined;
  if (needsSecret && secret === undefined) {
    throw new ConnectionError(
      'credentials',
      app.secret === null
        ? 'The OAuth app has no client secret, which this way of connecting needs.'
        : "The OAuth app's secret cannot be opened, because the key that protected it has changed.",
      'Save its secret under Settings, OAuth apps.',
    );
  }
  return {
    vendor: app.vendor,
    clientId: app.client_id,
    secret,
    tenant: app.tenant,
    origin: endpoints.signIn[app.vendor],
  };
}
