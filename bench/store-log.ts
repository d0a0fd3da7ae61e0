import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sqliteFile, type DatabasePlace } from '../src/server/db/open.ts';

/** SQLite's log is copied into the database after the commit, and must not slow what is timed next. */
export async function untilLogIsCopied(place: DatabasePlace): Promise<void> {
  if (place.databaseUrl) return;
  const deadline = Date.now() + 120_000;
  while (statSync(`${sqliteFile(place)}-wal`).size > 0) {
    if (Date.now() > deadline) throw new Error("SQLite's log was not copied.");
    await sleep(10);
  }
}
