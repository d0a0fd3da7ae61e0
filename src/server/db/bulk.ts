import { CompiledQuery, sql, type Insertable } from 'kysely';
import type { CompanyTables, Row } from './schema.ts';
import type { CompanyDb } from './tenant.ts';

const BATCH_SIZE = 100;

type BulkTable = 'assets' | 'findings' | 'events';

/**
 * Like `saveRows`, for the hundreds of thousands of a large scan: the first
 * batch's statement, scope included, is used again with other values.
 */
export async function saveMany<Table extends BulkTable>(
  db: CompanyDb,
  table: Table,
  all: readonly Row<Table>[],
): Promise<void> {
  let columns: (keyof Row<Table> & string)[] = [];
  let first: CompiledQuery | undefined;
  for (let start = 0; start < all.length; start += BATCH_SIZE) {
    const rows = all.slice(start, start + BATCH_SIZE);
    if (first && rows.length === BATCH_SIZE) {
      const parameters = [...first.parameters];
      let at = 0;
      for (const row of rows) {
        for (const column of columns) parameters[at++] = row[column];
        // The scope puts the company after each row's own values.
        at++;
      }
      await db.withoutPlugins().executeQuery(CompiledQuery.raw(first.sql, parameters));
    } else {
      columns = Object.keys(rows[0] ?? {}).filter(
        (name) => name !== 'company_id',
      ) as typeof columns;
      const replaced = columns
        .filter((name) => name !== 'id')
        .map((name) => [name, sql.ref(`excluded.${name}`)] as const);
      const insert = db
        .insertInto<BulkTable>(table)
        .values(rows as unknown as Insertable<CompanyTables[BulkTable]>[])
        .onConflict((conflict) => conflict.column('id').doUpdateSet(Object.fromEntries(replaced)));
      if (all.length > BATCH_SIZE) first = insert.compile();
      await insert.execute();
    }
  }
}
