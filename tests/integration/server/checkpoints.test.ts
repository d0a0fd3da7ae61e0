import { statSync } from 'node:fs';
import { join } from 'node:path';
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

test('a log that a reader held back is cut once the reader has gone', async () => {
  const { file, write, stored, logged, close } = await open();
  onTestFinished(close);
  const reader = new Sqlite(file, { readonly: true });
  reader.exec('begin; select count(*) from blobs');
  await write(40);
  await write(0);
  expect(stored()).toBeLessThan(1);
  reader.close();
  await vi.waitUntil(() => write(0).then(() => logged() <= 16), PATIENTLY);
  expect(stored()).toBeGreaterThan(40);
});

test('where the thread cannot start, a later write copies the log', async () => {
  const { write, stored, logged, close } = await open();
  onTestFinished(close);
  vi.mocked(checkpointThreadFile).mockReturnValue(join(tempFolder(), 'missing.js'));
  onTestFinished(() => void vi.mocked(checkpointThreadFile).mockReset());
  await write(40);
  expect(stored()).toBeLessThan(1);
  await vi.waitUntil(() => write(0).then(() => logged() <= 16), PATIENTLY);
  expect(stored()).toBeGreaterThan(40);
});

test('closing during the copy leaves one whole file', async () => {
  const { file, write, logged, close } = await open();
  await write(40);
  await close();
  expect(logged).toThrow(/ENOENT/);
  const reopened = new Sqlite(file);
  onTestFinished(() => void reopened.close());
  expect(reopened.prepare('select length(bytes) from blobs').pluck().all()).toEqual([40 * MB]);
});
