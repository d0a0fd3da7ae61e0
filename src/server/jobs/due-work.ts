import { tenantOf } from '../db/tenant.ts';
import { endExpiredExemptions } from '../findings/exemptions.ts';
import type { Core } from '../services.ts';
import { queueScan } from './queue.ts';

/** Compares stored times with the clock, so whatever fell due during sleep happens once. */
export async function startDueWork({ database, now }: Core): Promise<void> {
  const time = now();
  const companies = await database.read((db) =>
    db
      .selectFrom('sources')
      .select('company_id')
      .where('next_scan_at', '<=', time)
      .union(db.selectFrom('exemptions').select('company_id').where('expires_at', '<=', time))
      .execute(),
  );
  for (const { company_id } of companies) {
    await tenantOf(database, company_id).write(async (db) => {
      const due = await db
        .selectFrom('sources')
        .selectAll()
        .where('next_scan_at', '<=', time)
        .execute();
      for (const source of due) await queueScan(db, source, time);
      await endExpiredExemptions(db, time);
    });
  }
}
