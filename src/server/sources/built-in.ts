import type { PlatformCode } from '../../shared/domain/platform.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { insertSource, scheduleFrom } from './queries.ts';
import { settingsColumn } from './settings.ts';

/** A source that Parapet judges from its own records, so it has no secret and no schedule. */
export async function addBuiltInSource(
  db: CompanyDb,
  source: { id: string; platform: PlatformCode; account_id: string; name: string },
  now: number,
): Promise<void> {
  const settings = settingsColumn.write({ type: 'built-in' });
  await insertSource(db, { ...source, settings, secret: null, ...scheduleFrom(now, 0) }, now);
}

export async function removeBuiltInSource(db: CompanyDb, id: string, now: number): Promise<void> {
  await db.deleteFrom('sources').where('id', '=', id).execute();
  await refreshSummary(db, now);
}
