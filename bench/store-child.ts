// One measurement for store.ts, in a process of its own so that its peak memory is its alone.
import { sql } from 'kysely';
import { pino } from 'pino';
import { SampleEstate } from '../resources/sample-company/aws/estate.ts';
import { addBucket, block } from '../resources/sample-company/aws/resources.ts';
import { scanRecorded } from '../src/scanner/engine/recorded.ts';
import type { ScanResult } from '../src/scanner/engine/result.ts';
import { catalogue } from '../src/scanner/platforms/aws/catalogue.ts';
import { createCompany } from '../src/server/companies/create.ts';
import { migrate } from '../src/server/db/migrate.ts';
import { openDatabase, type DatabasePlace } from '../src/server/db/open.ts';
import { tenantOf } from '../src/server/db/tenant.ts';
import { transact } from '../src/server/db/transaction.ts';
import { collectGarbageEarly } from '../src/server/jobs/heap.ts';
import { storeScan } from '../src/server/store/store-scan.ts';
import { ACCOUNT, addAccount } from './portfolio-data.ts';
import { timeBareInsert } from './store-bare.ts';
import { untilLogIsCopied } from './store-log.ts';

export interface StoreTask {
  place: DatabasePlace;
  assets: number;
  /** `time` prints only the times. `once` only stores, and says when it begins to. */
  mode: 'measure' | 'time' | 'once';
}

export interface StoreTimes {
  seconds: number;
  /** From the same start, until nothing more is done in the background. */
  settledSeconds: number;
}

export interface StoreFigures extends StoreTimes {
  megabytes: number;
  bareSeconds: number;
  rewritten: number;
}

const RULES = ['public-policy', 'public-acl', 'bucket-public-block', 'tls-only', 'versioning'].map(
  (name) => `aws-s3-${name}`,
);

const { place, assets, mode } = JSON.parse(process.argv[2] ?? '') as StoreTask;

function judge(now: number): Promise<ScanResult> {
  const estate = new SampleEstate(ACCOUNT, Date.UTC(2026, 0), now);
  estate.settings({ accountPublicBlock: block(false) });
  for (let n = 0; n < assets; n++)
    addBucket(estate, `bucket-${n}`, n % 4 ? {} : { bucketVersioning: null });
  return scanRecorded(catalogue, ACCOUNT, estate.assets, { now, rules: RULES });
}

collectGarbageEarly();
const database = await openDatabase(place, pino({ enabled: false }));
await migrate(database);
const store = { database, now: Date.now, announce: (): void => undefined };
const company = await transact(store, null, (tx) =>
  createCompany(tx, { name: `Large ${process.pid}` }),
);
const tenant = tenantOf(store, company.id);
const sourceId = await addAccount(tenant, Date.now());

async function scan(): Promise<void> {
  const startedAt = Date.now();
  const result = await judge(startedAt);
  await storeScan(tenant, { sourceId, result, startedAt, endedAt: Date.now() }, async () => {
    if (mode === 'once') console.log('storing');
    return true;
  });
}

const start = performance.now();
await scan();
const seconds = (performance.now() - start) / 1000;
if (mode !== 'once') await untilLogIsCopied(place);
const times: StoreTimes = { seconds, settledSeconds: (performance.now() - start) / 1000 };
const megabytes = process.resourceUsage().maxRSS / 1024;
const { findings } = await tenant.read((db) =>
  db
    .selectFrom('opportunities')
    .select(({ fn }) => fn.sum<number>('total').as('findings'))
    .executeTakeFirstOrThrow(),
);
if (findings !== assets * RULES.length) throw new Error(`${findings} findings were stored.`);

if (mode === 'time') console.log(JSON.stringify(times));
if (mode === 'measure') {
  const rescanAt = Date.now();
  await scan();
  const { rows } = await database.read((db) =>
    sql<{ n: number }>`select (select count(*) from assets where observed_at >= ${rescanAt})
      + (select count(*) from findings where observed_at >= ${rescanAt}) as n`.execute(db),
  );
  const figures: StoreFigures = {
    ...times,
    megabytes,
    rewritten: rows[0]?.n ?? Number.NaN,
    bareSeconds: await timeBareInsert(database, place),
  };
  console.log(JSON.stringify(figures));
}
await database.close();
