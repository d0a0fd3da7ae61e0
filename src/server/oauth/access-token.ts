import { setTimeout as sleep } from 'node:timers/promises';
import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { TokenConnection } from '../../scanner/engine/token-api.ts';
import { VENDOR_OF } from '../../shared/contract/oauth.ts';
import type { Row } from '../db/schema.ts';
import { tenantOf, type CompanyDb } from '../db/tenant.ts';
import { newId } from '../ids.ts';
import type { Core } from '../services.ts';
import { requireSource } from '../sources/queries.ts';
import { oauthSettingsOf, type OAuthSettings } from '../sources/settings.ts';
import { appsServing, clientOf } from './apps.ts';
import { appOnlyToken, redeemRefreshToken, TOKEN_TIMEOUT_SECONDS, type Tokens } from './client.ts';
import { appOnlyScope } from './connectors.ts';
import { grantOf, openGrant, sealGrant, type Grant } from './grant.ts';

const LEASE_MS = TOKEN_TIMEOUT_SECONDS * 1500;
const WAIT_FOR_LEASE_MS = 100;
/** If a token this new is refused, another would be too. */
const LEAST_TOKEN_AGE_MS = 10_000;

type Source = Row<'sources'>;

/** A scan's supply of access tokens. All its requests share one refresh, and one failure. */
export function tokenSupply(
  core: Core,
  companyId: string,
  source: Source,
): TokenConnection['token'] {
  let held = openGrant(source, core.vault);
  let renewedAt = -Infinity;
  let renewal: Promise<Grant> | undefined;
  return async (refused) => {
    const isTooNew = core.now() - renewedAt < LEAST_TOKEN_AGE_MS;
    if (held && !renewal && isUsable(held, isTooNew ? undefined : refused, core.now())) {
      return held.accessToken;
    }
    renewal ??= renew(core, companyId, source.id, held?.accessToken).then((grant) => {
      [held, renewedAt, renewal] = [grant, core.now(), undefined];
      return grant;
    });
    return (await renewal).accessToken;
  };
}

function isUsable(grant: Grant, spent: string | undefined, now: number): boolean {
  return grant.accessToken !== spent && now < (grant.renewAt ?? Infinity);
}

/** One refresh at a time per source, across threads and servers; stored before anyone uses it. */
async function renew(
  core: Core,
  companyId: string,
  sourceId: string,
  spent: string | undefined,
): Promise<Grant> {
  const tenant = tenantOf(core, companyId);
  const claim = newId();
  for (;;) {
    const { source, grant, step } = await tenant.write(async (db, { now }) => {
      const latest = await requireSource(db, sourceId);
      const stored = openGrant(latest, core.vault);
      const found = { source: latest, grant: stored };
      if (stored && isUsable(stored, spent, now)) return { ...found, step: 'use' };
      return { ...found, step: (await takeLease(db, sourceId, claim, now)) ? 'refresh' : 'wait' };
    });
    if (grant && step === 'use') return grant;
    if (step === 'wait') {
      await sleep(WAIT_FOR_LEASE_MS);
      continue;
    }
    let fresh: Grant | undefined;
    try {
      fresh = grantOf(await askVendor(core, companyId, source, grant), core.now(), grant);
      return fresh;
    } finally {
      await tenant.write(async (db) => {
        await db.deleteFrom('refresh_leases').where('claim', '=', claim).execute();
        if (!fresh) return;
        // A sign-in that ended meanwhile has left newer tokens.
        await db
          .updateTable('sources')
          .set({ secret: sealGrant(fresh, sourceId, core.vault) })
          .where('id', '=', sourceId)
          .where('secret', '=', source.secret)
          .execute();
      });
    }
  }
}

async function takeLease(
  db: CompanyDb,
  source_id: string,
  claim: string,
  now: number,
): Promise<boolean> {
  await db.deleteFrom('refresh_leases').where('lease_until', '<=', now).execute();
  const taken = await db
    .insertInto('refresh_leases')
    .values({ source_id, claim, lease_until: now + LEASE_MS })
    .onConflict((conflict) => conflict.column('source_id').doNothing())
    .returning('claim')
    .executeTakeFirst();
  return taken !== undefined;
}

function mustReconnect(message: string): ConnectionError {
  const cure = 'Re-authenticate this account. Its findings and exemptions are kept.';
  return new ConnectionError('credentials', message, cure);
}

async function askVendor(
  core: Core,
  companyId: string,
  source: Source,
  grant: Grant | undefined,
): Promise<Tokens> {
  const { platform, clientId, isAppOnly, isConfidential, appId } = oauthSettingsOf(
    source,
  ) as OAuthSettings;
  if (!grant && !isAppOnly) {
    throw mustReconnect(
      'The saved sign-in cannot be opened, because the key that protected it has changed.',
    );
  }
  const apps = await core.database.read((db) => appsServing(db, companyId, VENDOR_OF[platform]));
  const same = apps.filter(({ client_id }) => client_id === clientId);
  // A refresh token proves a right to its tenant. App-only access rests on who owns the app.
  const app = same.find(({ id }) => id === appId) ?? (isAppOnly ? undefined : same[0]);
  if (!app) throw mustReconnect('The OAuth app that this account was connected with is gone.');
  const client = clientOf(app, isConfidential, core);
  if (isAppOnly)
    return appOnlyToken({ ...client, tenant: source.account_id }, appOnlyScope(platform));
  if (grant?.refreshToken === undefined)
    throw mustReconnect('The sign-in has expired or was withdrawn.');
  return redeemRefreshToken(client, grant.refreshToken);
}
