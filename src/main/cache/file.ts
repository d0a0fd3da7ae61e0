import { closeSync, openSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';

export interface CacheFile {
  /** Opens the file if need be. A damaged one is deleted, and the work runs on an empty one. */
  use: <Result>(work: (db: Sqlite.Database) => Result) => Result;
  close: () => void;
  remove: () => void;
}

/** A file that another version laid out differently gives SQLITE_ERROR. */
const DAMAGED = /^SQLITE_(CORRUPT|NOTADB|ERROR)/;

export function cacheFile(path: string, onRemoved: () => void): CacheFile {
  let db: Sqlite.Database | undefined;

  function open(): Sqlite.Database {
    if (db) return db;
    closeSync(openSync(path, 'a', 0o600));
    db = new Sqlite(path, { timeout: 0 });
    try {
      db.pragma('auto_vacuum = FULL');
      db.pragma('journal_mode = WAL');
      db.pragma('secure_delete = ON');
      // The content comes last, so that listing revisions reads none of it.
      db.exec(`create table if not exists documents (
        user text not null, company text not null, part text not null,
        revision text not null, content blob not null, primary key (user, company, part))`);
    } catch (error) {
      close();
      throw error;
    }
    return db;
  }

  function close(): void {
    db?.close();
    db = undefined;
  }

  function remove(): void {
    close();
    for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
    onRemoved();
  }

  return {
    use(work) {
      try {
        return work(open());
      } catch (error) {
        if (!(error instanceof Sqlite.SqliteError && DAMAGED.test(error.code))) throw error;
        console.error(`The offline copy is damaged, and will be rebuilt: ${error.message}`);
        remove();
        return work(open());
      }
    },
    close,
    remove,
  };
}
