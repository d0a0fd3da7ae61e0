import { closeSync, existsSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { Kysely, sql, SqliteDialect } from 'kysely';
import type { Logger } from 'pino';
import { errorMessage } from '../../shared/error-message.ts';
import { takeOverCheckpoints } from './checkpoints.ts';
import type { BareDatabase, ServerDb } from './database.ts';
import { reusingStatements } from './sqlite-statements.ts';

const LONGEST_WAIT_MS = 120_000;
const LOG_BYTES_KEPT = 16 * 2 ** 20;

/** Waits for another process or thread without blocking this one, as a busy timeout would. */
async function whenFree(attempt: () => unknown): Promise<void> {
  for (let waited = 0, pause = 2; ; waited += pause, pause = Math.min(pause * 2, 50)) {
    try {
      await attempt();
      return;
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!isBusy || waited > LONGEST_WAIT_MS) throw error;
      await sleep(pause);
    }
  }
}

function createPrivately(file: string): void {
  // SQLite gives its -wal and -shm files the mode of the database.
  closeSync(openSync(file, 'a', 0o600));
}

export async function openSqlite(file: string, log?: Logger): Promise<BareDatabase> {
  const writer = await openWriter(file);
  const reader = new Sqlite(file, { readonly: true });
  const checkpoints = takeOverCheckpoints(writer, log);
  const writes: ServerDb = new Kysely({
    dialect: new SqliteDialect({ database: reusingStatements(writer) }),
  });
  const reads: ServerDb = new Kysely({
    dialect: new SqliteDialect({ database: reusingStatements(reader) }),
  });
  return {
    dialect: 'sqlite',
    read: (work) => reads.transaction().execute(work),
    write: (_companyId, work) =>
      writes.connection().execute(async (db) => {
        await whenFree(() => sql`begin immediate`.execute(db));
        try {
          const result = await work(db);
          await sql`commit`.execute(db);
          checkpoints.afterCommit();
          return result;
        } finally {
          // A full disk has already rolled back.
          if (writer.inTransaction) await sql`rollback`.execute(db);
        }
      }),
    async copyTo(target) {
      createPrivately(target);
      const source = new Sqlite(file, { readonly: true });
      try {
        // Without a snapshot, each write by another connection would start the copy again.
        source.exec('begin; select count(*) from sqlite_master');
        await source.backup(target);
      } finally {
        source.close();
      }
    },
    async close() {
      // Taking each connection waits for the work that is queued on it.
      await reads.connection().execute(async () => reader.close());
      await writes.connection().execute(async () => {
        await checkpoints.stop();
        writer.close();
      });
    },
  };
}

async function openWriter(file: string): Promise<Sqlite.Database> {
  let writer: Sqlite.Database | undefined;
  try {
    // Closing any descriptor of a file drops the process's locks on it, so touch only a new one.
    if (!existsSync(file)) createPrivately(file);
    writer = new Sqlite(file, { timeout: 0 });
    // Only a new file takes it. Indexes of a million rows are then a level shallower.
    writer.pragma('page_size = 8192');
    await whenFree(() => writer?.pragma('journal_mode = WAL'));
  } catch (error) {
    writer?.close();
    const cure = 'It was left as it is: check its permissions, restore a backup, or move it away.';
    throw new Error(`Cannot open ${file}: ${errorMessage(error)}. ${cure}`, { cause: error });
  }
  // Under WAL the default is NORMAL, where a power cut can undo a commit.
  writer.pragma('synchronous = FULL');
  writer.pragma('checkpoint_fullfsync = ON');
  // Holds the indexes by id while a large scan is stored. Pages are taken only as they are needed.
  writer.pragma('cache_size = -96000');
  // Otherwise the log stays as long as the largest scan made it, with rows that are since deleted.
  writer.pragma(`journal_size_limit = ${LOG_BYTES_KEPT}`);
  writer.pragma('temp_store = MEMORY');
  // Disconnecting promises that the data is deleted.
  writer.pragma('secure_delete = ON');
  return writer;
}
