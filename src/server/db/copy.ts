import { setImmediate as breathe } from 'node:timers/promises';
import { sql, type Kysely } from 'kysely';
import type { BareDatabase, ServerDb } from './database.ts';
import { migrate, MIGRATIONS, storedFormat } from './migrate.ts';
import { openSqlite } from './sqlite.ts';

export type AnyRow = Record<string, unknown>;

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

/** They describe a database, not what is in it. */
const NOT_DATA = ['migrations', 'rate_limits'];
const VALUES_PER_BATCH = 10_000;

export function untyped(db: ServerDb): Kysely<Record<string, AnyRow>> {
  return db as unknown as Kysely<Record<string, AnyRow>>;
}

/** Asked of an SQLite database, so that no list can fall behind. Each comes after those it refers to. */
export async function tablesOf(sqlite: ServerDb): Promise<Table[]> {
  const ordered = new Map<string, Table>();
  async function visit(name: string): Promise<void> {
    if (ordered.has(name) || NOT_DATA.includes(name)) return;
    const parents = await sql<{
      table: string;
    }>`select "table" from pragma_foreign_key_list(${name})`.execute(sqlite);
    for (const { table } of parents.rows) if (table !== name) await visit(table);
    const columns = await sql<
      Table['columns'][number]
    >`select name, type from pragma_table_info(${name})`.execute(sqlite);
    ordered.set(name, { name, columns: columns.rows });
  }
  const all = await sql<{
    name: string;
  }>`select name from sqlite_master where type = 'table' and name not like 'sqlite%'`.execute(
    sqlite,
  );
  for (const { name } of all.rows) await visit(name);
  return [...ordered.values()];
}

export async function copyToSqlite(postgres: BareDatabase, file: string): Promise<void> {
  const copy = await openSqlite(file);
  try {
    await postgres.read(async (from) => {
      await migrate(copy, MIGRATIONS.slice(0, await storedFormat(from)));
      await copy.write(null, async (to) => {
        for (const table of await tablesOf(to))
          await insertAll(to, table, postgresRows(from, table));
      });
    });
  } finally {
    await copy.close();
  }
}

/** In one transaction, so the target holds all of the old or all of the new. Both have one format. */
export function replaceData(target: BareDatabase, sqlite: BareDatabase): Promise<void> {
  return sqlite.read(async (from) => {
    const tables = await tablesOf(from);
    await target.write(null, async (to) => {
      const names = tables.map(({ name }) => sql.table(name)).toReversed();
      if (target.dialect === 'postgres') await sql`truncate ${sql.join(names)}`.execute(to);
      else for (const name of names) await sql`delete from ${name}`.execute(to);
      for (const table of tables) {
        await insertAll(
          to,
          table,
          sqliteRows(from, table),
          target.dialect === 'postgres' ? withoutNul : undefined,
        );
      }
      if (target.dialect === 'postgres') await sql`analyze ${sql.join(names)}`.execute(to);
    });
  });
}

/** One uploaded file may be as large as a whole batch of anything else. */
function batchSize({ columns }: Table): number {
  return columns.some(({ type }) => /blob/i.test(type))
    ? 1
    : Math.floor(VALUES_PER_BATCH / columns.length);
}

async function* sqliteRows(db: ServerDb, table: Table): AsyncGenerator<AnyRow[]> {
  for (let after = 0; ;) {
    const { rows } = await sql<AnyRow>`
      select rowid as _place, * from ${sql.table(table.name)}
      where rowid > ${after} order by rowid limit ${batchSize(table)}`.execute(db);
    if (rows.length === 0) return;
    after = Number(rows.at(-1)?._place);
    yield rows;
  }
}

async function* postgresRows(db: ServerDb, table: Table): AsyncGenerator<AnyRow[]> {
  await sql`declare copying no scroll cursor for select * from ${sql.table(table.name)}`.execute(
    db,
  );
  for (;;) {
    const { rows } = await sql<AnyRow>`fetch ${sql.lit(batchSize(table))} from copying`.execute(db);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close copying`.execute(db);
}

async function insertAll(
  db: ServerDb,
  table: Table,
  batches: AsyncIterable<AnyRow[]>,
  fit = (value: unknown): unknown => value,
): Promise<void> {
  for await (const rows of batches) {
    const values = rows.map((row) =>
      Object.fromEntries(table.columns.map(({ name }) => [name, fit(row[name])])),
    );
    await untyped(db).insertInto(table.name).values(values).execute();
    // SQLite never yields by itself, and the server must go on answering.
    await breathe();
  }
}

/** PostgreSQL's text cannot hold one. */
function withoutNul(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}
