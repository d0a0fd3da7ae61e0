import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, vi } from 'vitest';
import { startCore, type Host } from '../../src/main/core.ts';
import { PACING } from '../../src/main/pacing.ts';
import { fileStore } from '../../src/main/secrets/stores.ts';
import { restoreSession } from '../../src/main/session.ts';
import { routeKey, type Route, type RouteInput } from '../../src/shared/contract/route.ts';
import type { Destination } from '../../src/shared/desktop-commands.ts';
import { NO_JOBS, startTestServer } from './server.ts';
import { tempFolder } from './temp-folder.ts';

export type Team = Awaited<ReturnType<typeof startTeam>>;
export type Laptop = Awaited<ReturnType<typeof startLaptop>>;

const QUICK = {
  ...PACING,
  betweenPolls: 1,
  betweenStatuses: 1,
  firstRetry: 5,
  longestRetry: 20,
  burst: 0,
  syncAfterChange: PACING.betweenSyncs,
};

export const until = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

/** The real server, on a loopback port. */
export async function startTeam(place = { dataDir: tempFolder() }) {
  const server = await startTestServer(place, { jobs: NO_JOBS, isShared: true });
  return { ...server, origin: await server.app.listen({ host: '127.0.0.1', port: 0 }) };
}

/** The main process's core, signed in to a team server over a network that the test controls. */
export async function startLaptop(
  team: Team,
  user: { token: string } | null,
  {
    dataDir = tempFolder(),
    pacing,
    ...overrides
  }: Partial<Omit<Host, 'pacing'>> & { pacing?: Partial<Host['pacing']> } = {},
  firstState: 'up' | 'down' | 'hanging' = 'up',
) {
  const store = fileStore(dataDir);
  if (user) {
    await store.write('preferences.json', JSON.stringify({ server: team.origin }));
    await (await restoreSession(store, team.origin)).setToken(user.token);
  }
  const network = { state: firstState };
  const requests: { url: string; headers: Record<string, string> }[] = [];
  const shown: { title: string; body: string; click: () => Destination | null }[] = [];
  const core = await startCore({
    dataDir,
    store,
    vaultKey: new Uint8Array(32).fill(1),
    secretStore: 'file',
    pacing: { ...QUICK, ...pacing },
    now: team.services.now,
    async fetch(url, init) {
      requests.push({ url, headers: init.headers as Record<string, string> });
      if (network.state === 'up') return fetch(url, init);
      if (network.state === 'hanging' && !init.signal!.aborted) {
        await new Promise((resolve) => init.signal!.addEventListener('abort', resolve));
      }
      throw new Error('net::ERR_INTERNET_DISCONNECTED');
    },
    startLocalServer: () => ({
      async transport(url, { headers }) {
        requests.push({ url, headers });
        return Response.json({ code: 'UNAUTHENTICATED', message: '' }, { status: 401 });
      },
      stop: async () => {},
    }),
    showWindow() {},
    emit() {},
    notify: (notice, onClick) =>
      shown.push({
        ...notice,
        click: () => (onClick(), core.commands.takeDestination({}) as Destination | null),
      }),
    ...overrides,
  });
  onTestFinished(core.stop);
  const status = () => core.status().team!;
  const cachePath = () => {
    const name = readdirSync(dataDir).find((file) => /^offline-.*\.sqlite$/.test(file));
    return name && join(dataDir, name);
  };

  return {
    core,
    dataDir,
    network,
    requests,
    shown,
    status,
    cachePath,
    attempt: <R extends Route>(route: R, input: RouteInput<R>, companyId?: string): Promise<any> =>
      core.calls.call({ id: crypto.randomUUID(), route: routeKey(route), input, companyId }),
    /** Resolves with the parts that a fresh sync fetched, as "part company". */
    async sync() {
      const [startedAt, before] = [Date.now(), requests.length];
      await until(() => expect(Date.now()).toBeGreaterThan(startedAt));
      network.state = 'up';
      await core.catchUp();
      await until(() =>
        expect(status()).toMatchObject({ syncedAt: expect.toSatisfy((at) => at > startedAt) }),
      );
      return requests
        .slice(before)
        .filter(({ url }) => /\/sync\/|companies\/sync$/.test(url))
        .map(
          ({ url, headers }) =>
            `${/\/sync\/(\w+)/.exec(url)?.[1] ?? 'portfolio'} ${headers['x-parapet-company']}`,
        )
        .toSorted();
    },
    async goOffline() {
      network.state = 'down';
      await core.catchUp();
      expect(status().isOffline).toBe(true);
    },
    /** Runs SQL on the cache file from outside. */
    query(sql: string) {
      const db = new Sqlite(cachePath());
      try {
        const statement = db.prepare(sql);
        return statement.reader ? statement.pluck().all() : statement.run();
      } finally {
        db.close();
      }
    },
  };
}
