import { isBuiltIn, PLATFORM_NAMES, type PlatformCode } from '../../shared/domain/platform.ts';
import { HOUR } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';

type Source = Row<'sources'>;

/** No platforms means all of them. */
export function readSources(db: CompanyDb, platforms?: readonly PlatformCode[]): Promise<Source[]> {
  const all = db.selectFrom('sources').selectAll().orderBy('platform').orderBy('account_id');
  return (platforms?.length ? all.where('platform', 'in', platforms) : all).execute();
}

/** Another company's source looks like a missing one. */
export function requireSource(db: CompanyDb, id: string): Promise<Source> {
  return db
    .selectFrom('sources')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'This account is not connected.'));
}

export function sourceName(source: Pick<Source, 'name' | 'account_id'>): string {
  return source.name || source.account_id;
}

export function accountInWords(source: Pick<Source, 'platform' | 'name' | 'account_id'>): string {
  if (isBuiltIn(source.platform)) return sourceName(source);
  return `${PLATFORM_NAMES[source.platform]} account ${sourceName(source)}`;
}

export function scheduleFrom(
  time: number,
  hours: number,
): Pick<Source, 'scan_every_hours' | 'next_scan_at'> {
  return { scan_every_hours: hours, next_scan_at: hours === 0 ? null : time + hours * HOUR };
}

export async function insertSource(
  db: CompanyDb,
  source: Pick<
    Source,
    | 'id'
    | 'platform'
    | 'account_id'
    | 'name'
    | 'settings'
    | 'secret'
    | 'scan_every_hours'
    | 'next_scan_at'
  >,
  now: number,
): Promise<void> {
  await db
    .insertInto('sources')
    .values({ ...source, asset_count: 0, revision: 0, created_at: now })
    .execute();
}
