import { setImmediate as nextTurn } from 'node:timers/promises';
import { dayOf } from '../../shared/domain/time.ts';
import type { Database } from '../db/database.ts';
import { tenantOf, type CompanyDb, type Tenant } from '../db/tenant.ts';
import type { Core } from '../services.ts';
import { dayNumber } from './counts.ts';
import { keptSince } from './period.ts';

const EVENTS_PER_WRITE = 1000;

const sweptUpTo = new WeakMap<Database, number>();

/** Deletes the history that has passed its retention. It works once a day, and at each start. */
export async function forgetOldHistory(core: Core): Promise<void> {
  const since = keptSince(core.now());
  if (sweptUpTo.get(core.database) === since) return;
  const companies = await core.database.read((db) =>
    db.selectFrom('sources').select('company_id').distinct().execute(),
  );
  for (const { company_id } of companies) await forget(tenantOf(core, company_id), since);
  sweptUpTo.set(core.database, since);
}

/** In short writes, since a first scan may have left half a million events. */
async function forget(tenant: Tenant, since: number): Promise<void> {
  let ids = await tenant.read((db) => oldEventIds(db, since));
  if (ids.length > 0) await tenant.write((db) => forgetCounts(db, since));
  while (ids.length > 0) {
    await tenant.write((db) => db.deleteFrom('events').where('id', 'in', ids).execute());
    await nextTurn();
    ids = await tenant.read((db) => oldEventIds(db, since));
  }
}

async function oldEventIds(db: CompanyDb, since: number): Promise<string[]> {
  const rows = await db
    .selectFrom('events')
    .select('id')
    .where('source_id', 'in', db.selectFrom('sources').select('id'))
    .where('at', '<', since)
    .limit(EVENTS_PER_WRITE)
    .execute();
  return rows.map(({ id }) => id);
}

async function forgetCounts(db: CompanyDb, since: number): Promise<void> {
  await db.deleteFrom('change_counts').where('day', '<', dayNumber(since)).execute();
  await db
    .deleteFrom('daily_counts')
    .where('source_id', 'in', db.selectFrom('sources').select('id'))
    // A day without a row repeats the last one, which therefore stays.
    .where('day', '<', (eb) =>
      eb
        .selectFrom('daily_counts as kept')
        .select((inner) => inner.fn.max('kept.day').as('day'))
        .whereRef('kept.source_id', '=', 'daily_counts.source_id')
        .where('kept.day', '<=', dayOf(since)),
    )
    .execute();
}
