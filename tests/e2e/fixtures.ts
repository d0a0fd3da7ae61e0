import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import {
  BUILT_CLI,
  isolatedEnv,
  startBrowserServer,
  type BrowserServer,
} from '../support/browser-server.ts';

export { expect } from '@playwright/test';

interface Fixtures {
  /** An empty data folder, removed after the test. */
  dataDir: string;
  /** Starts the built server on `dataDir`. Pass `{ AWS_ENDPOINT_URL }` to give it an AWS. */
  startServer: (env?: NodeJS.ProcessEnv, port?: number) => Promise<BrowserServer>;
  /** A server with no AWS behind it. */
  server: BrowserServer;
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern.
  dataDir: async ({}, provide) => {
    const folder = await mkdtemp(join(tmpdir(), 'parapet-'));
    await provide(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },
  startServer: async ({ dataDir }, provide) => {
    const servers: BrowserServer[] = [];
    await provide(async (env, port = 0) => {
      const command = [
        process.execPath,
        BUILT_CLI,
        'serve',
        '--port',
        `${port}`,
        '--data-dir',
        dataDir,
      ];
      const server = await startBrowserServer(command, isolatedEnv(dataDir, env));
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.stop()));
  },
  server: async ({ startServer }, provide) => provide(await startServer()),
});
