import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { pino } from 'pino';
import type { ScanResult } from '../src/scanner/engine/result.ts';
import { aws } from '../src/scanner/platforms/aws/platform.ts';
import { createUser } from '../src/server/auth/accounts.ts';
import { openSession } from '../src/server/auth/sessions.ts';
import { connectionColumns } from '../src/server/aws/saved-connection.ts';
import { createCompany } from '../src/server/companies/create.ts';
import { migrate } from '../src/server/db/migrate.ts';
import { openDatabase, type DatabasePlace } from '../src/server/db/open.ts';
import { tenantOf, type Tenant } from '../src/server/db/tenant.ts';
import { transact, type Store, type Transaction } from '../src/server/db/transaction.ts';
import { newId } from '../src/server/ids.ts';
import { linkClient } from '../src/server/providers/clients.ts';
import { insertSource, scheduleFrom } from '../src/server/sources/queries.ts';
import { storeScan } from '../src/server/store/store-scan.ts';
import { createVault } from '../src/server/vault.ts';
import { DAY } from '../src/shared/domain/time.ts';

export const CLIENTS = 200;

export const ACCOUNT = '123456789012';
const KINDS = [...Map.groupBy(aws.rules, ({ asset }) => asset)];

export interface Portfolio {
  token: string;
  /** The first is the large one. */
  clients: { id: string; name: string }[];
  largestSourceId?: string;
}

/** Assets of every kind in turn, each judged by all its rules. A share that varies by client fails. */
function resultOf(client: number, most: { assets: number; findings: number }): ScanResult {
  const rules = aws.rules.map(({ code }) => code);
  const result: ScanResult = {
    platform: 'AWS',
    account: ACCOUNT,
    rules,
    assets: [],
    findings: [],
    hidden: [],
    dataTimes: [],
  };
  const { assets, findings } = result;
  while (assets.length < most.assets && findings.length < most.findings) {
    const [kind, itsRules] = KINDS[assets.length % KINDS.length] ?? ['', []];
    const name = `${kind}-${assets.length}`;
    const externalId = `arn:aws:bench:us-east-1:${ACCOUNT}:${name}`;
    assets.push({
      externalId,
      resource: externalId,
      kind,
      name,
      region: 'us-east-1',
      createdAt: null,
      facts: {},
    });
    for (const [index, { code }] of itsRules.slice(0, most.findings - findings.length).entries()) {
      // The same rules fail at either size, so that the answers are equally long.
      const isWeak = (rules.indexOf(code) + client) % (2 + (client % 5)) === 0;
      const round = Math.floor((assets.length - 1) / KINDS.length);
      const verdict = isWeak && (round === 0 || (round + index) % 3 === 0) ? 'fail' : 'pass';
      findings.push({
        rule: code,
        externalId,
        evidence: `It is a ${verdict}.`,
        verdict,
        exposure: 'none',
      });
    }
  }
  return result;
}

/** Fills a database with one provider and its clients, through the store that real scans use. */
export async function seedPortfolio(
  place: DatabasePlace,
  size: { findings: number; largestAssets: number },
): Promise<Portfolio> {
  const database = await openDatabase(place, pino({ enabled: false }));
  try {
    await migrate(database);
    const store: Store = { database, now: Date.now, announce: () => undefined };
    const portfolio = await transact(store, null, createProvider);
    let left = size.findings;
    for (const [index, { id }] of portfolio.clients.entries()) {
      const result = resultOf(
        index,
        index === 0
          ? { assets: size.largestAssets, findings: left }
          : { assets: Infinity, findings: Math.ceil(left / (CLIENTS - index)) },
      );
      const tenant = tenantOf(store, id);
      // A month old, for a whole trend.
      const at = Date.now() - 29 * DAY;
      const sourceId = await addAccount(tenant, at);
      await storeScan(tenant, { sourceId, result, startedAt: at, endedAt: at });
      left -= result.findings.length;
      if (index === 0) portfolio.largestSourceId = sourceId;
    }
    if (left !== 0) throw new Error(`${left} of the findings were not stored.`);
    // Autovacuum does this within a minute or two, and would otherwise run into the measurement.
    if (place.databaseUrl) await vacuum(place.databaseUrl);
    return portfolio;
  } finally {
    await database.close();
  }
}

async function vacuum(url: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query('vacuum analyze').finally(() => client.end());
}

async function createProvider(tx: Transaction): Promise<Portfolio> {
  const provider = await createCompany(tx, {
    name: 'Provider',
    provider_application: 'approved',
  });
  const person = {
    email: 'analyst@example.com',
    password_hash: null,
    first_name: 'Test',
    last_name: 'Analyst',
  };
  const user = await createUser(tx, person, { companyId: provider.id, role: 'ADMIN' });
  const clients = [];
  for (let index = 0; index < CLIENTS; index++) {
    const client = await createCompany(tx, { name: `Client ${100 + index}` }, provider.id);
    await linkClient(tx, provider.id, client.id);
    clients.push(client);
  }
  return { clients, token: await openSession(tx, user.id, { kind: 'api_token', name: 'bench' }) };
}

/** It has no schedule, so nothing scans it. */
export async function addAccount(tenant: Tenant, at: number): Promise<string> {
  const id = newId();
  const columns = connectionColumns(
    id,
    { access: { type: 'keys', accessKeyId: 'testing', secretAccessKey: 'testing' }, regions: [] },
    { scansPublicEndpoints: false, readsConfigResults: false },
    createVault(randomBytes(32)),
  );
  const source = { id, platform: 'AWS', account_id: ACCOUNT, name: '' } as const;
  await tenant.write((db) =>
    insertSource(db, { ...source, ...columns, ...scheduleFrom(at, 0) }, at),
  );
  return id;
}
