import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import type { Database, ServerDb } from './database.ts';

const ACCOUNTS_LOCK = 0x70617261;

export async function openPostgres(url: string, log: Logger): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new Error('PARAPET_DATABASE_URL must look like postgres://user:password@host/database.');
  }
  const types = new pg.TypeOverrides();
  // Times and counts stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString: url, types, connectionTimeoutMillis: 30_000 });
  // Unheard, a dropped connection's error would end the process.
  const noteLoss = (error: Error): void => log.warn(`Lost a database connection: ${error.message}`);
  pool.on('error', noteLoss).on('connect', (client) => client.on('error', noteLoss));
  try {
    await pool.query('select 1');
  } catch (error) {
    await pool.end();
    const cause = error instanceof Error && error.message ? error.message : 'no answer';
    throw new Error(`Cannot use the database in PARAPET_DATABASE_URL: ${cause}.`, { cause: error });
  }
  const db: ServerDb = new Kysely({ dialect: new PostgresDialect({ pool }) });
  return {
    dialect: 'postgres',
    read: (work) =>
      db
        .transaction()
        .setIsolationLevel('repeatable read')
        .setAccessMode('read only')
        .execute(work),
    write: (companyId, work) =>
      db.transaction().execute(async (trx) => {
        const lock =
          companyId === null
            ? sql`select pg_advisory_xact_lock(${ACCOUNTS_LOCK})`
            : sql`select id from companies where id = ${companyId} for no key update`;
        await lock.execute(trx);
        return work(trx);
      }),
    close: () => db.destroy(),
  };
}
