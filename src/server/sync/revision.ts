import manifest from '../../../package.json' with { type: 'json' };
import { PLATFORM_CODES } from '../../shared/domain/platform.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { rulesOf } from '../catalogue.ts';
import { batches } from '../db/batches.ts';
import type { ServerDb } from '../db/database.ts';
import type { ServerTables } from '../db/server-schema.ts';
import { derivedId } from '../ids.ts';
import type { PartReader, Snapshot } from './part-reader.ts';

type Stamp = ServerTables['revisions'];

/** Alerts come every few minutes, and notes as they are typed: only parts that follow them change. */
const FREQUENT_CHANGES = [
  'alert_feeds',
  'ransomware_alerts',
  'ransomware_alerts deleted',
  'checklist_answers',
];

/** Titles, priorities and fix steps are joined when read, so an update changes every part. */
const CATALOGUE = derivedId(
  manifest.version,
  ...PLATFORM_CODES.flatMap((platform) => rulesOf(platform)).flatMap((rule) => [
    `${rule.code} ${rule.priority}`,
    rule.title,
    rule.guide,
    ...rule.steps,
  ]),
);

/** By company. */
export async function readStamps(
  db: ServerDb,
  companyIds: readonly string[],
): Promise<Map<string, Stamp[]>> {
  const stamps = [];
  for (const batch of batches(companyIds)) {
    const query = db.selectFrom('revisions').selectAll().where('company_id', 'in', batch);
    stamps.push(await query.orderBy('company_id').orderBy('change').execute());
  }
  return Map.groupBy(stamps.flat(), ({ company_id }) => company_id);
}

export async function revisionOf(
  { revision, read }: PartReader,
  snapshot: Snapshot,
  stamps: readonly Stamp[] = [],
): Promise<string> {
  if (revision === 'content')
    return derivedId(JSON.stringify(await read((work) => work(snapshot), 1)));
  const ignored: readonly string[] = [...(revision.ignores ?? []), ...FREQUENT_CHANGES];
  // Deleting a source deletes from every table.
  const followed = revision.follows?.flatMap((table) => [
    table,
    `${table} deleted`,
    'sources deleted',
  ]);
  const counts = ({ change }: Stamp): boolean =>
    followed?.includes(change) ?? !ignored.includes(change);
  return derivedId(
    CATALOGUE,
    revision.isDaily ? dayOf(snapshot.services.now()) : '',
    ...stamps.filter(counts).map(({ stamp }) => stamp),
  );
}
