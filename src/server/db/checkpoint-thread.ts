import { workerData } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';

const connection = new Sqlite(workerData as string, { fileMustExist: true, timeout: 0 });
try {
  connection.pragma('checkpoint_fullfsync = ON');
  // Truncating keeps writers out, so the long copy comes first. Neither waits for anyone.
  connection.pragma('wal_checkpoint(PASSIVE)');
  connection.pragma('wal_checkpoint(TRUNCATE)');
} finally {
  connection.close();
}
