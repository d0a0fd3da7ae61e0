import { forgetOldHistory } from '../changes/retention.ts';
import { mayScan } from '../companies/plans.ts';
import { tenantOf } from '../db/tenant.ts';
import { endExpiredExemptions } from '../findings/exemptions.ts';
import { alertToExpiringExemptions } from '../notifications/alerts.ts';
import type { Core } from '../services.ts';
import { startDueReports } from '../reports/due.ts';
import { startDueLearning } from '../training/due.ts';
import { queueScan } from './queue.ts';

/** Compares stored times with the clock, so whatever fell due during sleep happens once. */
export async function startDueWork(core: Core, onQueued: () => void): Promise<void> {
  const now = core.now();
  const { scanning, expiring } = await core.database.read(async (db) => ({
    scanning: await db
      .selectFrom('companies')
      .selectAll()
      .where(
        'id',
        'in',
        db.selectFrom('sources').select('company_id').where('next_scan_at', '<=', now),
      )
      .execute(),
    expiring: await db
      .selectFrom('exemptions')
      .select('company_id')
      .distinct()
      .where((eb) => eb.or([eb('expires_at', '<=', now), eb('warn_at', '<=', now)]))
      .execute(),
  }));
  // A lapsed company's scans stay due, and run as soon as it is active again.
  for (const { id } of scanning.filter((company) => mayScan(company, core.plans))) {
    await tenantOf(core, id).write(async (db) => {
      const due = await db
        .selectFrom('sources')
        .selectAll()
        .where('next_scan_at', '<=', now)
        .execute();
      for (const source of due) await queueScan(db, source, now);
    });
    onQueued();
  }
  for (const { company_id } of expiring) {
    await tenantOf(core, company_id).write(async (db, tx) => {
      await endExpiredExemptions(db, tx.now);
      await alertToExpiringExemptions(db, tx);
    });
  }
  await startDueReports(core);
  await startDueLearning(core);
  await forgetOldHistory(core);
}
