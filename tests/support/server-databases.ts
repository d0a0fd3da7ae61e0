import { afterAll, beforeAll, describe } from 'vitest';
import type { DatabasePlace } from '../../src/server/db/open.ts';
import { titleWith } from './peers.ts';
import { postgres, startPostgres } from './postgres.ts';
import { tempFolder } from './temp-folder.ts';

/** Runs a suite on SQLite and on PostgreSQL. `newPlace` gives an empty database for one test. */
export function onEachDatabase(
  suite: (newPlace: () => Promise<DatabasePlace>, isSqlite: boolean) => void,
) {
  describe('on SQLite', () => suite(async () => ({ dataDir: tempFolder() }), true));

  describe.skipIf(postgres.missing)(titleWith(postgres, 'on PostgreSQL'), () => {
    let cluster: Awaited<ReturnType<typeof startPostgres>>;
    beforeAll(async () => {
      cluster = await startPostgres();
    });
    afterAll(() => cluster.stop());
    suite(
      async () => ({ dataDir: tempFolder(), databaseUrl: await cluster.createDatabase() }),
      false,
    );
  });
}
