import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DatabasePlace } from '../src/server/db/open.ts';
import {
  BUILT_CLI,
  isolatedEnv,
  startBrowserServer,
  type BrowserServer,
} from '../tests/support/browser-server.ts';
import { startPostgres } from '../tests/support/postgres.ts';

export type Engine = 'SQLite' | 'PostgreSQL';

const VAULT_KEY = Buffer.alloc(32);

/** Empty databases, and the built command line on them. All are gone when it is disposed of. */
export interface Places extends AsyncDisposable {
  create: () => Promise<DatabasePlace>;
  start: (
    place: DatabasePlace,
    command: string[],
    env?: NodeJS.ProcessEnv,
  ) => Promise<BrowserServer>;
}

export async function openPlaces(engine: Engine): Promise<Places> {
  const opened = new AsyncDisposableStack();
  const folder = opened.adopt(await mkdtemp(join(tmpdir(), 'parapet-bench-')), (path) =>
    rm(path, { recursive: true, force: true }),
  );
  const cluster =
    engine === 'PostgreSQL'
      ? opened.adopt(await startPostgres({ isDurable: true }), (each) => each.stop())
      : undefined;
  return {
    create: async () => ({
      dataDir: await mkdtemp(join(folder, 'data-')),
      databaseUrl: await cluster?.createDatabase(),
    }),
    async start({ dataDir, databaseUrl }, command, env) {
      const settings = {
        PARAPET_DATABASE_URL: databaseUrl,
        PARAPET_VAULT_KEY: VAULT_KEY.toString('base64'),
        ...env,
      };
      const started = await startBrowserServer(
        [process.execPath, BUILT_CLI, ...command, '--port', '0'],
        isolatedEnv(dataDir, settings),
      );
      opened.defer(async () => {
        await started.stop();
      });
      return started;
    },
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}
