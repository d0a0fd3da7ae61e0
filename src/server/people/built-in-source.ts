import { PEOPLE_ACCOUNT, people } from '../../scanner/platforms/people/platform.ts';
import { tenantWithin, type CompanyDb, type CompanyTransaction } from '../db/tenant.ts';
import { derivedId } from '../ids.ts';
import { addBuiltInSource, removeBuiltInSource } from '../sources/built-in.ts';
import { storeScan } from '../store/store-scan.ts';
import { isDirectory } from './accounts.ts';
import { peopleConnection, type CompanyPeople } from './company-people.ts';

export function builtInSourceId(companyId: string): string {
  return derivedId('built-in source', companyId);
}

/** The source exists while a suite or Slack has been read: before that there is nothing to join. */
export async function judgePeople(
  db: CompanyDb,
  tx: CompanyTransaction,
  company: CompanyPeople,
): Promise<void> {
  const { now, companyId } = tx;
  const id = builtInSourceId(companyId);
  const exists = company.sources.some((source) => source.id === id);
  const isWanted = company.sources.some(
    (source) =>
      (isDirectory(source) || source.platform === 'SLACK') && source.last_scan_at !== null,
  );
  if (!isWanted) {
    if (!exists) return;
    return removeBuiltInSource(db, id, now);
  }
  if (!exists) {
    await addBuiltInSource(
      db,
      { id, platform: 'PARAPET', account_id: PEOPLE_ACCOUNT, name: 'People' },
      now,
    );
  }
  const result = await people.scan(peopleConnection(company), { now });
  await storeScan(tenantWithin(tx, companyId), {
    sourceId: id,
    result,
    startedAt: now,
    endedAt: now,
  });
}
