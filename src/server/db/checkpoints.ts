import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type Sqlite from 'better-sqlite3';
import type { Logger } from 'pino';
import { checkpointThreadFile } from '../package-files.ts';
import { logPages, SHORT_LOG_PAGES } from './sqlite-log.ts';

const LONG_LOG_PAGES = 4000;
const REST_MS = 2000;

export interface Checkpoints {
  /** Never throws: what was committed is safe in the log, and a later commit tries again. */
  afterCommit: () => void;
  stop: () => Promise<void>;
}

/**
 * Copies the write-ahead log into the database. SQLite would do so inside a commit, which after a
 * large scan freezes that thread for seconds, so a long log gets a thread of its own.
 */
export function takeOverCheckpoints(writer: Sqlite.Database, log?: Logger): Checkpoints {
  let copying: Promise<void> | undefined;
  let rest: NodeJS.Timeout | undefined;
  let hasThreadFailed = false;
  writer.pragma('wal_autocheckpoint = 0');

  async function copyOnThread(): Promise<void> {
    try {
      await once(new Worker(checkpointThreadFile(), { workerData: writer.name }), 'exit');
    } catch (error) {
      hasThreadFailed = true;
      log?.warn({ err: error }, "The database's log could not be copied on a thread.");
    }
  }

  /** A reader can hold the copy back for long, and each commit must not start a thread meanwhile. */
  function restThenLookAgain(): void {
    copying = undefined;
    rest = setTimeout(() => {
      rest = undefined;
      if (!writer.inTransaction) copyIfDue();
    }, REST_MS).unref();
  }

  function copyIfDue(): void {
    if (copying) return;
    try {
      const { all, uncopied } = logPages(writer);
      if (all < SHORT_LOG_PAGES) return;
      if (uncopied < LONG_LOG_PAGES || hasThreadFailed) {
        hasThreadFailed = false;
        writer.pragma('wal_checkpoint(PASSIVE)');
      } else if (!rest) copying = copyOnThread().then(restThenLookAgain);
    } catch (error) {
      log?.warn({ err: error }, "The database's log could not be copied.");
    }
  }

  return {
    afterCommit: copyIfDue,
    async stop() {
      await copying;
      clearTimeout(rest);
    },
  };
}
