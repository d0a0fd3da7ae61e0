import { sql, type Insertable } from 'kysely';
import type { CompanyTables, Row } from './schema.ts';
import type { CompanyDb } from './tenant.ts';

/** Keeps the widest table within both databases' limits on parameters. */
const BATCH_SIZE = 1000;

export function* batches<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    yield items.slice(start, start + BATCH_SIZE);
  }
}

type KeyedTable =
  | 'assets'
  | 'findings'
  | 'exemptions'
  | 'events'
  | 'opportunities'
  | 'person_accounts'
  | 'account_choices'
  | 'people'
  | 'checklist_answers'
  | 'learners'
  | 'lesson_records'
  | 'policy_readers'
  | 'devices'
  | 'device_owners'
  | 'ransomware_alerts';

/** Inserts whole rows, replacing those that have the same id. */
export async function saveRows<Table extends KeyedTable>(
  db: CompanyDb,
  table: Table,
  rows: readonly Row<Table>[],
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}).filter((column) => column !== 'id');
  const replaced = Object.fromEntries(columns.map((name) => [name, sql.ref(`excluded.${name}`)]));
  for (const batch of batches(rows)) {
    await db
      .insertInto<KeyedTable>(table)
      .values(batch as unknown as Insertable<CompanyTables[KeyedTable]>[])
      .onConflict((conflict) => conflict.column('id').doUpdateSet(replaced))
      .execute();
  }
}
