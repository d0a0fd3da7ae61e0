import { CompiledQuery, sql } from 'kysely';
import type { Database } from '../src/server/db/database.ts';
import type { DatabasePlace } from '../src/server/db/open.ts';
import { untilLogIsCopied } from './store-log.ts';

const TABLES = ['assets', 'findings', 'events'];
const ROWS_PER_STATEMENT = 500;

/** Empties the tables that a scan fills, then times putting the same rows back with plain SQL. */
export async function timeBareInsert(database: Database, place: DatabasePlace): Promise<number> {
  const statements: CompiledQuery[] = [];
  await database.write(null, async (db) => {
    for (const table of TABLES) {
      for (let after = ''; ;) {
        const { rows } = await sql<{ id: string }>`select * from ${sql.table(table)}
          where id > ${after} order by id limit ${ROWS_PER_STATEMENT}`.execute(db);
        const last = rows.at(-1);
        if (!last) break;
        after = last.id;
        const columns = Object.keys(last);
        let marks = 0;
        const mark = (): string => (database.dialect === 'sqlite' ? '?' : `$${++marks}`);
        const values = rows.map(() => `(${columns.map(mark).join()})`);
        const text = `insert into ${table} ("${columns.join('","')}") values ${values.join()}`;
        statements.push(CompiledQuery.raw(text, rows.flatMap(Object.values)));
      }
    }
    if (database.dialect === 'postgres')
      await sql`truncate assets, findings, events cascade`.execute(db);
    else
      for (const table of TABLES.toReversed())
        await sql`delete from ${sql.table(table)}`.execute(db);
  });
  await untilLogIsCopied(place);
  const start = performance.now();
  await database.write(null, async (db) => {
    for (const statement of statements) await db.executeQuery(statement);
  });
  return (performance.now() - start) / 1000;
}
