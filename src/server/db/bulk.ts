import { sql, SqliteAdapter, type CompiledQuery, type Insertable } from 'kysely';
import type { CompanyTables, Row } from './schema.ts';
import { EachOf } from './sqlite-statements.ts';
import type { CompanyDb } from './tenant.ts';

const POSTGRES_BATCH = 100;

type BulkTable = 'assets' | 'findings' | 'events';
type AnyRow = Record<string, unknown>;

/**
 * Like `saveRows`, for the hundreds of thousands of a large scan: one statement, scope included,
 * is used again with other values.
 */
export async function saveMany<Table extends BulkTable>(
  db: CompanyDb,
  table: Table,
  rows: readonly Row<Table>[],
): Promise<void> {
  const all = rows as readonly unknown[] as readonly AnyRow[];
  if (all[0] === undefined) return;
  const columns = Object.keys(all[0]).filter((name) => name !== 'company_id');
  const withValuesOf = ({ parameters }: CompiledQuery, batch: readonly AnyRow[]): unknown[] => {
    const values = [...parameters];
    let at = 0;
    for (const row of batch) {
      for (const column of columns) values[at++] = row[column];
      // The scope puts the company after each row's own values.
      at++;
    }
    return values;
  };

  // SQLite copies every page that a statement of several rows touches, in case it must undo it.
  if (db.getExecutor().adapter instanceof SqliteAdapter) {
    const query = upsert(db, table, columns, [all[0]]);
    const each = new EachOf(all.map((row) => withValuesOf(query, [row])));
    await db.executeQuery({ ...query, parameters: [each] });
    return;
  }
  let whole: CompiledQuery | undefined;
  for (let start = 0; start < all.length; start += POSTGRES_BATCH) {
    const batch = all.slice(start, start + POSTGRES_BATCH);
    const query =
      batch.length === POSTGRES_BATCH
        ? (whole ??= upsert(db, table, columns, batch))
        : upsert(db, table, columns, batch);
    await db.executeQuery({ ...query, parameters: withValuesOf(query, batch) });
  }
}

function upsert(
  db: CompanyDb,
  table: BulkTable,
  columns: string[],
  rows: readonly AnyRow[],
): CompiledQuery {
  // An id is made from its source's, so that never changes.
  const replaced = columns
    .filter((name) => name !== 'id' && name !== 'source_id')
    .map((name) => [name, sql.ref(`excluded.${name}`)] as const);
  // Kysely takes the order of the columns from the first row's keys, and rows differ in that.
  const ordered = rows.map((row) => Object.fromEntries(columns.map((name) => [name, row[name]])));
  return db
    .insertInto(table)
    .values(ordered as unknown as Insertable<CompanyTables[BulkTable]>[])
    .onConflict((conflict) => conflict.column('id').doUpdateSet(Object.fromEntries(replaced)))
    .compile();
}
