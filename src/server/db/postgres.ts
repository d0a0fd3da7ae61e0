import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { NO_LOCK, type BareDatabase, type ServerDb } from './database.ts';
import { DatabaseLost } from './trouble.ts';

const ACCOUNTS_LOCK = 0x70617261;
/**
 * A write to accounts and one to a company run side by side, so they can deadlock, or one can
 * delete a user whom the other is about to notify. Run again, the loser sees the winner's change.
 */
const CLASHES = new Set(['40P01', '23503']);
const MOST_ATTEMPTS = 3;
/** PostgreSQL's classes for a broken connection or a shutdown, and a socket's own codes. */
const LOST_CODE = /^(08|57P|53300|E(CONN|PIPE|TIMEDOUT|HOSTUNREACH|NOTFOUND|AI_AGAIN))/;
/** The driver's own errors have no code. */
const LOST_MESSAGE =
  /^Connection terminated|is not queryable$|^timeout exceeded when trying to connect/;

export async function openPostgres(url: string, log: Logger): Promise<BareDatabase> {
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
  const database: BareDatabase = {
    dialect: 'postgres',
    copyTo: async (file) => (await import('./copy.ts')).copyToSqlite(database, file),
    read: (work) =>
      namingLoss(
        db
          .transaction()
          .setIsolationLevel('repeatable read')
          .setAccessMode('read only')
          .execute(work),
      ),
    write: (companyId, work) => namingLoss(retryingClashes(() => writeLocked(db, companyId, work))),
    close: () => db.destroy(),
  };
  return database;
}

function writeLocked<Result>(
  db: ServerDb,
  companyId: string | null,
  work: (db: ServerDb) => Promise<Result>,
): Promise<Result> {
  return db.transaction().execute(async (trx) => {
    const lock =
      companyId === null
        ? sql`select pg_advisory_xact_lock(${ACCOUNTS_LOCK})`
        : sql`select id from companies where id = ${companyId} for no key update`;
    if (companyId !== NO_LOCK) await lock.execute(trx);
    return work(trx);
  });
}

async function retryingClashes<Result>(write: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await write();
    } catch (error) {
      const isClash = error instanceof pg.DatabaseError && CLASHES.has(error.code ?? '');
      if (!isClash || attempt === MOST_ATTEMPTS) throw error;
    }
  }
}

async function namingLoss<Result>(transaction: Promise<Result>): Promise<Result> {
  try {
    return await transaction;
  } catch (error) {
    const { code = '', message = '' } = error as Partial<pg.DatabaseError>;
    if (!LOST_CODE.test(code) && !LOST_MESSAGE.test(message)) throw error;
    throw new DatabaseLost(message || code, { cause: error });
  }
}
