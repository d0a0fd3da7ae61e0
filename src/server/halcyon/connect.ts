import type { HalcyonLogin } from '../../scanner/platforms/halcyon/connection.ts';
import { halcyonSession } from '../../scanner/platforms/halcyon/session.ts';
import { identifyTenant } from '../../scanner/platforms/halcyon/tenant.ts';
import {
  connectHalcyon,
  reauthHalcyon,
  type HalcyonRegion,
} from '../../shared/contract/halcyon.ts';
import type { IntegrationAccount } from '../../shared/contract/integrations.ts';
import { AppError } from '../app-error.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { accountView } from '../sources/account-view.ts';
import { connectSource } from '../sources/connect-source.ts';
import { sourceName } from '../sources/queries.ts';
import { halcyonSettingsOf, settingsColumn } from '../sources/settings.ts';
import { storable } from '../store/scan.ts';
import { restartFeed } from './feed.ts';
import { requireHalcyon } from './source.ts';

type Login = HalcyonLogin & { region: HalcyonRegion };

/** Logs in first, so that nothing is saved which does not work. */
async function saveLogin(
  login: Login,
  context: CompanyContext,
  meant = login.tenantId,
): Promise<IntegrationAccount> {
  const { tenant, services, audit } = context;
  const { region, username, password, tenantId } = login;
  const { account, name } = await identifyTenant(
    halcyonSession({ ...login, apiUrl: services.endpoints.api.HALCYON }),
  );
  if (tenantId !== undefined && account !== tenantId) {
    throw new AppError('CONFLICT', `That sign-in is for another tenant, not ${meant}.`, {
      cure: `Try again as someone who can read ${meant}.`,
    });
  }
  const saved = await tenant.write(async (db, tx) => {
    const id = await connectSource(db, context, 'HALCYON', account, (sourceId, earlier) => ({
      name: earlier?.name || storable(name.slice(0, 80)),
      settings: settingsColumn.write({ type: 'halcyon', region, username }),
      secret: services.vault.seal(password, sourceId),
    }));
    await db.updateTable('sources').set({ last_error: null }).where('id', '=', id).execute();
    await refreshSummary(db, tx.now);
    await restartFeed(db, id, tx.now, { error: null });
    await audit(
      tx,
      'account.connected',
      storable(`Connected Halcyon tenant ${account} as ${username}.`),
    );
    return accountView(db, id, services);
  });
  services.jobs.wake();
  return saved;
}

const connect = handle(connectHalcyon, ({ tenantId, ...login }, context) =>
  saveLogin({ ...login, tenantId: tenantId || undefined }, context),
);

const reauth = handle(reauthHalcyon, async ({ id, ...login }, context) => {
  const source = await context.tenant.read((db) => requireHalcyon(db, id));
  const region = halcyonSettingsOf(source)?.region ?? 'us';
  return saveLogin({ ...login, region, tenantId: source.account_id }, context, sourceName(source));
});

export const halcyonConnectHandlers = [connect, reauth];
