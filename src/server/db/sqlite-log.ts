import type Sqlite from 'better-sqlite3';

/** Below this, SQLite by default leaves its write-ahead log uncopied. */
export const SHORT_LOG_PAGES = 1000;

export function logPages(connection: Sqlite.Database): { all: number; uncopied: number } {
  const [{ log, checkpointed }] = connection.pragma('wal_checkpoint(NOOP)') as [
    { log: number; checkpointed: number },
  ];
  return { all: log, uncopied: log - checkpointed };
}
