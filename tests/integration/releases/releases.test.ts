import '../../support/quick-hashing.ts';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { tablesOf, untyped, type Table } from '../../../src/server/db/copy.ts';
import type { BareDatabase } from '../../../src/server/db/database.ts';
import { MIGRATIONS } from '../../../src/server/db/migrate.ts';
import { sqliteFile } from '../../../src/server/db/open.ts';
import { openSqlite } from '../../../src/server/db/sqlite.ts';
import { createVault } from '../../../src/server/vault.ts';
import { encodeInput } from '../../../src/shared/client.ts';
import { NO_JOBS, startTestServer } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';
import { companyWithEverything, inputFor } from '../server/route-walk-inputs.ts';
import { READ_ROUTES } from '../team/read-routes.ts';
import { apiBreaks } from './api-breaks.ts';

// `npm run keep-release` adds today's database and API here. What is kept is never changed.
const KEPT = join(import.meta.dirname, 'kept');
const SETTINGS = { jobs: NO_JOBS, vault: createVault(new Uint8Array(32)) };

const unpack = (release: string, name: string) =>
  brotliDecompressSync(readFileSync(join(KEPT, release, `${name}.br`)));

function rowsOf(database: BareDatabase, tables: Table[]) {
  return database.read(async (db) => {
    const rows: Record<string, unknown[]> = {};
    for (const { name, columns } of tables) {
      rows[name] = await untyped(db)
        .selectFrom(name)
        .select(columns.map((column) => column.name))
        .execute();
    }
    return rows;
  });
}

if (process.env.KEEP_RELEASE) {
  test('keeps this release', async () => {
    const server = await startTestServer({ dataDir: tempFolder() }, SETTINGS);
    const target = await companyWithEverything(server);
    const reads = [];
    for (const route of READ_ROUTES) {
      const input = inputFor(route, target);
      if ((await target.admin.attempt(route, input)).ok) reads.push(encodeInput(route, input).path);
    }
    const folder = join(KEPT, `format-${MIGRATIONS.length}`);
    mkdirSync(folder);
    const keep = (name: string, content: string | Buffer) =>
      writeFileSync(join(folder, `${name}.br`), brotliCompressSync(content));
    const file = join(tempFolder(), 'copy');
    await server.services.database.copyTo(file);
    keep('parapet.sqlite', readFileSync(file));
    keep('openapi.json', (await server.app.inject('/api/openapi.json')).body);
    keep('reads.json', JSON.stringify({ at: Date.now(), token: target.admin.token, reads }));
    expect(reads.length).toBeGreaterThan(20);
  });
}

describe.each(readdirSync(KEPT))('the release with %s', (release) => {
  test('left data that opens whole, and an API that still holds', async () => {
    const place = { dataDir: tempFolder() };
    writeFileSync(sqliteFile(place), unpack(release, 'parapet.sqlite'));
    const old = await openSqlite(sqliteFile(place));
    const tables = await old.read(tablesOf);
    const stored = await rowsOf(old, tables).finally(old.close);

    const { at, token, reads } = JSON.parse(String(unpack(release, 'reads.json')));
    const { app, services } = await startTestServer(place, { ...SETTINGS, now: () => at });
    const opened = await rowsOf(services.database, tables);
    for (const { name } of tables)
      expect(opened[name]).toEqual(expect.arrayContaining(stored[name]!));
    expect(
      (await services.database.read((db) => sql`pragma foreign_key_check`.execute(db))).rows,
    ).toEqual([]);
    for (const url of reads) {
      const { statusCode } = await app.inject({
        url,
        headers: { authorization: `Bearer ${token}` },
      });
      expect(`${url} ${statusCode}`).toBe(`${url} 200`);
    }

    const api = (await app.inject('/api/openapi.json')).json();
    expect(apiBreaks(JSON.parse(String(unpack(release, 'openapi.json'))), api)).toEqual([]);
  });
});

const text = { type: 'string' };
const object = (properties: object, required: string[] = []) => ({
  type: 'object',
  properties,
  required,
});
function apiWith(body: object, answer: object) {
  const json = (schema: object) => ({ content: { 'application/json': { schema } } });
  return {
    paths: { '/x': { put: { requestBody: json(body), responses: { 200: json(answer) } } } },
  };
}

test.each([
  [object({ a: text }), object({ a: text, b: text }), [], []],
  [object({ a: text }), object({}), ['.a is gone'], ['.a is gone']],
  [object({ a: text }), object({ a: text }, ['a']), ['.a is now required'], []],
  [object({ a: text }, ['a']), object({ a: text }), [], ['.a may be missing']],
  [text, { anyOf: [text, { type: 'null' }] }, [], [' changed from string to null']],
  [text, { ...text, maxLength: 9 }, [' has a tighter maxLength'], []],
  [{ enum: ['a', 'b'] }, { enum: ['a', 'c'] }, [' takes fewer values'], []],
])(
  'a change from %j to %j is judged for what is sent and what is read',
  (before, after, sent, read) => {
    expect(apiBreaks(apiWith(before, before), apiWith(after, after))).toEqual([
      ...sent.map((each) => `PUT /x body${each}`),
      ...read.map((each) => `PUT /x answer${each}`),
    ]);
  },
);
