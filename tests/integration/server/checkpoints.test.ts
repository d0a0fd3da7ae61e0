import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openSqlite } from '../../../src/server/db/sqlite.ts';
import { checkpointThreadFile } from '../../../src/server/package-files.ts';
import { tempFolder } from '../../support/temp-folder.ts';

vi.mock(import('../../../src/server/package-files.ts'), { spy: true });

const MB = 2 ** 20;
const PATIENTLY = { timeout: 20_000 };

async function open() {
  const file = join(tempFolder(), 'log.sqlite');
  const database = await openSqlite(file);
  await database.write(null, (db) => sql`create table blobs (bytes blob)`.execute(db));
  return {
    file,
    close: database.close,
    write: (megabytes: number) =>
      database.write(null, (db) =>
        sql`insert into blobs values (zeroblob(${megabytes * MB}))`.execute(db),
      ),
    stored: () => statSync(file).size / MB,
    logged: () => statSync(`${file}-wal`).size / MB,
  };
}

function watchThreads() {
  const threads = { started: 0, ended: 0 };
  const count = (thread: Worker) => {
    threads.started++;
    thread.once('exit', () => threads.ended++);
  };
  process.on('worker', count);
  onTestFinished(() => void process.off('worker', count));
  return threads;
}

test('small writes keep the log short', async () => {
  const { write, stored, logged, close } = await open();
  onTestFinished(close);
  for (let n = 0; n < 30; n++) await write(1);
  expect(logged()).toBeLessThan(10);
  expect(stored()).toBeGreaterThan(20);
});

test("a large write's log is copied and emptied without another write", async () => {
  const { write, stored, logged, close } = await open();
  onTestFinished(close);
  await write(40);
  await vi.waitUntil(() => logged() === 0, PATIENTLY);
  expect(stored()).toBeGreaterThan(40);
});

test('a log that a reader holds back starts few threads, and is copied when it leaves', async () => {
  const { file, write, stored, logged, close } = await open();
  onTestFinished(close);
  const threads = watchThreads();
  const reader = new Sqlite(file, { readonly: true });
  reader.exec('begin; select count(*) from blobs');
  await write(40);
  await vi.waitUntil(() => threads.ended === 1, PATIENTLY);
  await write(0);
  await nextTurn();
  expect(threads.started).toBe(1);
  expect(stored()).toBeLessThan(1);
  reader.close();
  await vi.waitUntil(() => logged() === 0, PATIENTLY);
  expect(stored()).toBeGreaterThan(40);
});

test.each([
  ['fails as it runs', () => join(tempFolder(), 'missing.js')],
  ['cannot be made', () => 'not a path'],
])('where the thread %s, a later write copies the log', async (_, threadFile) => {
  const { write, stored, logged, close } = await open();
  onTestFinished(close);
  vi.mocked(checkpointThreadFile).mockReturnValue(threadFile());
  onTestFinished(() => void vi.mocked(checkpointThreadFile).mockReset());
  await write(40);
  expect(stored()).toBeLessThan(1);
  await vi.waitUntil(() => write(0).then(() => logged() <= 16), PATIENTLY);
  expect(stored()).toBeGreaterThan(40);
});

test('closing during the copy leaves one whole file', async () => {
  const { file, write, logged, close } = await open();
  const threads = watchThreads();
  await write(40);
  await close();
  expect(threads).toEqual({ started: 1, ended: 1 });
  expect(logged).toThrow(/ENOENT/);
  const reopened = new Sqlite(file);
  onTestFinished(() => void reopened.close());
  expect(reopened.prepare('select length(bytes) from blobs').pluck().all()).toEqual([40 * MB]);
});
