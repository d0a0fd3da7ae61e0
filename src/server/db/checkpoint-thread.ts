import { workerData } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import { logPages, SHORT_LOG_PAGES } from './sqlite-log.ts';

const connection = new Sqlite(workerData as string, { fileMustExist: true, timeout: 0 });
try {
  connection.pragma('checkpoint_fullfsync = ON');
  connection.pragma('wal_checkpoint(PASSIVE)');
  // Truncating keeps writers out until it has copied what is left.
  if (logPages(connection).uncopied < SHORT_LOG_PAGES)
    connection.pragma('wal_checkpoint(TRUNCATE)');
} finally {
  connection.close();
}
