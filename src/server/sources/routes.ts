import {
  cancelScan,
  disconnectIntegration,
  getConnectionQuota,
  getIntegrationStatus,
  startScan,
  updateIntegration,
} from '../../shared/contract/integrations.ts';
import type { RouteInput } from '../../shared/contract/route.ts';
import { PLATFORM_CODES } from '../../shared/domain/platform.ts';
import { AppError } from '../app-error.ts';
import { mayScan, planOf } from '../companies/plans.ts';
import type { Row } from '../db/schema.ts';
import { handle } from '../http/handle.ts';
import { requireScannable } from '../imports/not-scanned.ts';
import { dropUnusedRules } from '../imports/rules.ts';
import { dropScanJob, queueScan } from '../jobs/queue.ts';
import { forgetAlertsOf } from '../notifications/alerts.ts';
import { revokeGrant } from '../oauth/revoke.ts';
import { freshenPeople } from '../people/refresh.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { dropAwsTargets } from '../sweeper/aws-targets.ts';
import { accountView, accountViews } from './account-view.ts';
import { accountInWords, readSources, requireSource, scheduleFrom } from './queries.ts';
import { settingsColumn } from './settings.ts';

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

const disconnect = handle(disconnectIntegration, async ({ id }, context) => {
  const { tenant, services, audit, company } = context;
  const removed = await tenant.write(async (db, tx) => {
    const source = await requireSource(db, id);
    if (source.platform === 'PARAPET') {
      throw new AppError(
        'CONFLICT',
        'People are judged for as long as a suite or Slack is connected.',
      );
    }
    if (source.platform === 'SECURITY_TRAINING') {
      throw new AppError('CONFLICT', 'Training is judged for as long as anyone is enrolled.');
    }
    // Its assets, findings, exemptions, history and job go with it.
    await db.deleteFrom('sources').where('id', '=', id).execute();
    await dropAwsTargets(db, id);
    await dropUnusedRules(db);
    await refreshSummary(db, tx.now);
    await forgetAlertsOf(tx, id);
    await audit(tx, 'account.disconnected', `Disconnected ${accountInWords(source)}.`);
    return source;
  });
  services.jobs.wake();
  await freshenPeople(services, company.id);
  await revokeGrant(removed, services);
  return { success: true } as const;
});

/** The settings with these changes, where they are such as the source has. */
function changedSettings(
  source: Row<'sources'>,
  { emergencyAccounts, dkimSelectors }: RouteInput<typeof updateIntegration>,
): string {
  const settings = settingsColumn.read(source.settings);
  if (emergencyAccounts && settings.type === 'oauth' && settings.platform === 'MS365') {
    return settingsColumn.write({ ...settings, emergencyAccounts });
  }
  if (dkimSelectors && settings.type === 'domain')
    return settingsColumn.write({ ...settings, dkimSelectors });
  if (!emergencyAccounts && !dkimSelectors) return source.settings;
  const field = emergencyAccounts ? 'emergencyAccounts' : 'dkimSelectors';
  throw new AppError('INVALID_INPUT', `This account has no ${field}.`, { field });
}

const update = handle(updateIntegration, async (input, { tenant, services, audit, company }) => {
  const { id, name, scanEveryHours } = input;
  const account = await tenant.write(async (db, tx) => {
    const source = await requireSource(db, id);
    if (scanEveryHours) requireScannable(source);
    const settings = changedSettings(source, input);
    const isRescheduled =
      scanEveryHours !== undefined && scanEveryHours !== source.scan_every_hours;
    await db
      .updateTable('sources')
      .set({
        name: name ?? source.name,
        settings,
        ...(isRescheduled && scheduleFrom(source.last_scan_at ?? services.now(), scanEveryHours)),
      })
      .where('id', '=', id)
      .execute();
    if (settings === source.settings) {
      await audit(
        tx,
        'account.changed',
        `Changed the label or schedule of ${accountInWords(source)}.`,
      );
    } else {
      const [what, list] = input.emergencyAccounts
        ? ['emergency accounts', input.emergencyAccounts]
        : ['DKIM selectors', input.dkimSelectors];
      const detail = `Set the ${what} of ${accountInWords(source)} to ${list?.join(', ') || 'none'}.`;
      await audit(tx, 'account.changed', detail);
      // They change verdicts.
      await dropScanJob(db, id);
      if (mayScan(company, services.plans))
        await queueScan(db, await requireSource(db, id), tx.now);
    }
    return accountView(db, id, services);
  });
  services.jobs.wake();
  return account;
});

const scan = handle(startScan, async ({ id }, { tenant, services, audit }) => {
  const account = await tenant.write(async (db, tx) => {
    const source = await requireSource(db, id);
    requireScannable(source);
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
