import {
  cancelScan,
  disconnectIntegration,
  getConnectionQuota,
  getIntegrationStatus,
  startScan,
  updateIntegration,
} from '../../shared/contract/integrations.ts';
import { PLATFORM_CODES } from '../../shared/domain/platform.ts';
import { planOf } from '../companies/plans.ts';
import { handle } from '../http/handle.ts';
import { dropScanJob, queueScan } from '../jobs/queue.ts';
import { forgetAlertsOf } from '../notifications/alerts.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { accountView, accountViews } from './account-view.ts';
import { accountInWords, readSources, requireSource, scheduleFrom } from './queries.ts';

const status = handle(getIntegrationStatus, async ({ platforms }, { tenant, services }) => {
  const all = await tenant.read(async (db) =>
    accountViews(db, await readSources(db, platforms), services),
  );
  return Object.fromEntries(
    (platforms?.length ? platforms : PLATFORM_CODES).map((platform) => {
      const accounts = all.filter((account) => account.platform === platform);
      const hasError = accounts.some((account) => account.hasError);
      return [platform, { connected: accounts.length > 0, hasError, accounts }];
    }),
  );
});

const quota = handle(getConnectionQuota, async ({ platform }, { tenant, services, company }) => {
  const used = (await tenant.read((db) => readSources(db, [platform]))).length;
  const limit = planOf(company, services.plans).quotas.connections;
  return { hasConnectionQuota: used < limit, used, limit };
});

const disconnect = handle(disconnectIntegration, async ({ id }, { tenant, services, audit }) => {
  await tenant.write(async (db, tx) => {
    const source = await requireSource(db, id);
    // Its assets, findings, exemptions, history and job go with it.
    await db.deleteFrom('sources').where('id', '=', id).execute();
    await refreshSummary(db, tx.now);
    await forgetAlertsOf(tx, id);
    await audit(tx, 'account.disconnected', `Disconnected ${accountInWords(source)}.`);
  });
  services.jobs.wake();
  return { success: true } as const;
});

const update = handle(
  updateIntegration,
  ({ id, name, scanEveryHours }, { tenant, services, audit }) =>
    tenant.write(async (db, tx) => {
      const source = await requireSource(db, id);
      const isRescheduled =
        scanEveryHours !== undefined && scanEveryHours !== source.scan_every_hours;
      await db
        .updateTable('sources')
        .set({
          name: name ?? source.name,
          ...(isRescheduled && scheduleFrom(source.last_scan_at ?? services.now(), scanEveryHours)),
        })
        .where('id', '=', id)
        .execute();
      await audit(
        tx,
        'account.changed',
        `Changed the label or schedule of ${accountInWords(source)}.`,
      );
      return accountView(db, id, services);
    }),
);

const scan = handle(startScan, async ({ id }, { tenant, services, audit }) => {
  const account = await tenant.write(async (db, tx) => {
    const source = await requireSource(db, id);
    await queueScan(db, source, tx.now);
    await audit(tx, 'scan.started', `Started a scan of ${accountInWords(source)}.`);
    return accountView(db, id, services);
  });
  services.jobs.wake();
  return account;
});

const cancel = handle(cancelScan, async ({ id }, { tenant, services, audit }) => {
  const account = await tenant.write(async (db, tx) => {
    const source = await requireSource(db, id);
    await dropScanJob(db, id);
    await audit(tx, 'scan.cancelled', `Cancelled the scan of ${accountInWords(source)}.`);
    return accountView(db, id, services);
  });
  services.jobs.wake();
  return account;
});

export const sourceHandlers = [status, quota, disconnect, update, scan, cancel];
