import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { describe, inject } from 'vitest';
import type { DatabasePlace } from '../../src/server/db/open.ts';
import { titleWith } from './peers.ts';
import { postgres } from './postgres.ts';
import { tempFolder } from './temp-folder.ts';

type NewPlace = (options?: { isUnmigrated: boolean }) => Promise<DatabasePlace>;

export async function newPostgresUrl({ isUnmigrated = false } = {}) {
  const template = new URL(inject('templateUrl'));
  const name = `test_${randomBytes(8).toString('hex')}`;
  const admin = new pg.Client(new URL('postgres', template).href);
  await admin.connect();
  const original = isUnmigrated ? 'template0' : template.pathname.slice(1);
  await admin.query(`create database ${name} template ${original}`).finally(() => admin.end());
  return new URL(name, template).href;
}

/** Runs a suite on SQLite and on PostgreSQL. `newPlace` gives an empty database for one test. */
export function onEachDatabase(suite: (newPlace: NewPlace, isSqlite: boolean) => void) {
  describe('on SQLite', () => suite(async () => ({ dataDir: tempFolder() }), true));

  describe.skipIf(postgres.missing)(titleWith(postgres, 'on PostgreSQL'), () =>
    suite(
      async (options) => ({ dataDir: tempFolder(), databaseUrl: await newPostgresUrl(options) }),
      false,
    ),
  );
}
