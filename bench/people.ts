import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pino } from 'pino';
import { ms365 } from '../src/scanner/platforms/ms365/platform.ts';
import { createCompany } from '../src/server/companies/create.ts';
import { migrate } from '../src/server/db/migrate.ts';
import { openDatabase } from '../src/server/db/open.ts';
import { tenantOf } from '../src/server/db/tenant.ts';
import { transact, type Store } from '../src/server/db/transaction.ts';
import { readPage } from '../src/server/people/queries.ts';
import { freshenPeople, refreshPeople } from '../src/server/people/refresh.ts';
import { insertSource, scheduleFrom } from '../src/server/sources/queries.ts';
import { settingsColumn } from '../src/server/sources/settings.ts';
import { storeScan } from '../src/server/store/store-scan.ts';
import { listIdentityUsers } from '../src/shared/contract/identity.ts';
import { startMs365 } from '../tests/support/ms365/stand-in.ts';
import { healthyTenant, user } from '../tests/support/ms365/tenant.ts';
import { median, type Row, RUNS } from './report.ts';

const SIZES = [5000, 50_000] as const;

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function medianTime(work: () => Promise<unknown>): Promise<number> {
  const times = [];
  while (times.length < RUNS) times.push(await milliseconds(work));
  return median(times);
}

/** Storing is timed once, since only the first time has anything to write. */
async function measure(size: number): Promise<Record<string, number>> {
  const tenant = healthyTenant();
  tenant.users = tenant.users.concat(
    Array.from({ length: size }, (_, index) =>
      user(`u${index}`, index % 10 ? {} : { methods: ['password'] }),
    ),
  );
  const graph = await startMs365({ tenant });
  const now = Date.now();
  const result = await ms365
    .scan({ token: async () => 'token', apiUrl: graph.url, isAppOnly: false }, { now })
    .finally(graph.close);
  const dataDir = await mkdtemp(join(tmpdir(), 'parapet-bench-'));
  const database = await openDatabase({ dataDir }, pino({ enabled: false }));
  try {
    await migrate(database);
    const store: Store = { database, now: () => now, announce: () => undefined };
    const { id: companyId } = await transact(store, null, (tx) =>
      createCompany(tx, { name: 'Large' }),
    );
    const company = tenantOf(store, companyId);
    const settings = settingsColumn.write({ type: 'sample', loadedAt: now });
    const source = { id: 'tenant', account_id: result.account, name: '', settings, secret: null };
    await company.write((db) =>
      insertSource(db, { ...source, platform: 'MS365', ...scheduleFrom(now, 0) }, now),
    );
    const list = (query: object) => async () => {
      await freshenPeople(store, companyId);
      await company.read((db) => readPage(db, listIdentityUsers.input.parse(query)));
    };
    return {
      'storing the first scan': await milliseconds(() =>
        storeScan(company, { sourceId: source.id, result, startedAt: now, endedAt: now }),
      ),
      'joining them the first time': await milliseconds(() => freshenPeople(store, companyId)),
      'joining them again, as a link does': await medianTime(() => company.write(refreshPeople)),
      'the first page, by risk': await medianTime(list({})),
      'a page by last seen': await medianTime(list({ sortBy: 'lastSeen' })),
      'a search': await medianTime(list({ search: 'u123' })),
    };
  } finally {
    await database.close();
    await rm(dataDir, { recursive: true });
  }
}

export async function benchPeople(): Promise<Row[]> {
  const [small, large] = [await measure(SIZES[0]), await measure(SIZES[1])];
  return Object.entries(large).flatMap(([work, measured]) => [
    { work: `50,000 people: ${work}`, measured, unit: 'ms' },
    { work: '  ÷ the time for 5,000', measured: measured / (small[work] ?? Number.NaN) },
  ]);
}
