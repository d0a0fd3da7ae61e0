import { Worker } from 'node:worker_threads';
import type Sqlite from 'better-sqlite3';
import { checkpointThreadFile } from '../package-files.ts';

/** SQLite's own default. */
const COPY_FROM_PAGES = 1000;
const THREAD_FROM_PAGES = 4000;

export interface Checkpoints {
  /** Never throws: what was committed is safe in the log, and a later commit tries again. */
  afterCommit: () => void;
  finished: () => Promise<void>;
}

/**
 * Copies the write-ahead log into the database. SQLite would do so inside whichever commit came
 * next, which after a large scan freezes that thread for seconds, so a long log gets its own.
 */
export function takeOverCheckpoints(writer: Sqlite.Database): Checkpoints {
  let copying: Promise<void> | undefined;
  let hasThreadFailed = false;
  writer.pragma('wal_autocheckpoint = 0');

  function copyOnThread(): Promise<void> {
    const thread = new Worker(checkpointThreadFile(), { workerData: writer.name });
    thread.on('error', () => {
      hasThreadFailed = true;
    });
    return new Promise((resolve) => {
      thread.once('exit', () => {
        copying = undefined;
        resolve();
      });
    });
  }

  function copyIfDue(): void {
    const [pages] = writer.pragma('wal_checkpoint(NOOP)') as [
      { log: number; checkpointed: number },
    ];
    if (pages.log < COPY_FROM_PAGES) return;
    if (pages.log - pages.checkpointed >= THREAD_FROM_PAGES && !hasThreadFailed) {
      copying = copyOnThread();
      return;
    }
    hasThreadFailed = false;
    writer.pragma('wal_checkpoint(PASSIVE)');
  }

  return {
    afterCommit() {
      try {
        if (!copying) copyIfDue();
      } catch {
        // On a full disk, the next write fails too, and says why.
      }
    },
    finished: async () => copying,
  };
}
