import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { createCompany } from '../src/server/companies/create.ts';
import { openDatabase } from '../src/server/db/open.ts';
import { tenantOf } from '../src/server/db/tenant.ts';
import { transact, type Store } from '../src/server/db/transaction.ts';
import { connectSignals } from '../src/server/team/signals.ts';
import { addSlowSite } from '../tests/support/slow-sites.ts';
import { openPlaces } from './places.ts';
import { median, RUNS, type Row } from './report.ts';

const SITES = 24;
const COMPANIES = 4;
const LATENCY_MS = 300;

async function timeScans(workers: number): Promise<number> {
  await using places = await openPlaces('PostgreSQL');
  await using opened = new AsyncDisposableStack();
  const place = await places.create();
  await Promise.all(Array.from({ length: workers }, () => places.start(place, ['worker'])));
  const log = pino({ enabled: false });
  const database = opened.adopt(await openDatabase(place, log), ({ close }) => close());
  const ignore = (): void => undefined;
  const signals = opened.adopt(
    await connectSignals(place.databaseUrl ?? '', log, { hear: ignore, onReconnect: ignore }),
    ({ close }) => close(),
  );
  const store = { database, now: Date.now, announce: ignore };
  const wake = (): void => signals.send({ wake: true });
  // Workers load their code during their first scans.
  await scanSites(store, wake, 20);
  return await scanSites(store, wake, LATENCY_MS);
}

async function scanSites(store: Store, wake: () => void, latencyMs: number): Promise<number> {
  await using opened = new AsyncDisposableStack();
  const start = performance.now();
  const tenants = [];
  for (let n = 0; n < COMPANIES; n++) {
    const tenant = tenantOf(
      store,
      (
        await transact(store, null, (tx) =>
          createCompany(tx, { name: `Company ${latencyMs} ${n}` }),
        )
      ).id,
    );
    for (let site = 0; site < SITES / COMPANIES; site++)
      opened.defer((await addSlowSite(tenant, latencyMs)).close);
    tenants.push(tenant);
  }
  wake();
  for (const tenant of tenants) {
    for (;;) {
      const left = await tenant.read((db) =>
        db
          .selectFrom('sources')
          .select('last_error')
          .where('platform', '=', 'SWEEPER')
          .where('last_scan_at', 'is', null)
          .execute(),
      );
      if (left.some(({ last_error }) => last_error !== null)) throw new Error('A scan failed.');
      if (left.length === 0) break;
      await sleep(50);
    }
  }
  return (performance.now() - start) / 1000;
}

export async function benchWorkers(): Promise<Row[]> {
  const runs = [];
  for (let run = 0; run < RUNS; run++)
    runs.push({ one: await timeScans(1), four: await timeScans(4) });
  return [
    {
      work: `${SITES} slow sites, one worker`,
      measured: median(runs.map(({ one }) => one)),
      unit: 's',
    },
    {
      work: '  four workers ÷ one',
      measured: median(runs.map(({ one, four }) => four / one)),
      target: 1 / 3,
    },
  ];
}
