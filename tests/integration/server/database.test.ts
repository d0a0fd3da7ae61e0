import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CompiledQuery, sql } from 'kysely';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { digest } from '../../../src/server/auth/secrets.ts';
import type { ServerDb } from '../../../src/server/db/database.ts';
import { migrate, MIGRATIONS } from '../../../src/server/db/migrate.ts';
import { openDatabase, type DatabasePlace } from '../../../src/server/db/open.ts';
import type { CompanyDb } from '../../../src/server/db/tenant.ts';
import { allFindings } from '../../../src/server/findings/tabs.ts';
import { assetId } from '../../../src/server/ids.ts';
import { getAsset } from '../../../src/shared/contract/assets.ts';
import { getMember } from '../../../src/shared/contract/auth.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { getIdentityMetrics } from '../../../src/shared/contract/identity.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addSource, arn, dumpCompany, PUBLIC_ACL } from '../../support/server-scans.ts';
import { startTestServer } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const FAIL = { [PUBLIC_ACL]: 'fail' } as const;

async function open(place: DatabasePlace) {
  const database = await openDatabase(place, pino({ level: 'silent' }));
  onTestFinished(database.close);
  return database;
}

const addTable = async (db: ServerDb) => {
  await sql`create table later (n integer)`.execute(db);
};

onEachDatabase((newPlace) => {
  test('two processes can migrate at once', async () => {
    const place = await newPlace({ isUnmigrated: true });
    const databases = [await open(place), await open(place)];
    await Promise.all(databases.map((database) => migrate(database)));
    const { rows } = await databases[0]!.read((db) =>
      sql`select version from migrations`.execute(db),
    );
    expect(rows).toHaveLength(MIGRATIONS.length);
  });

  test('a failed migration changes nothing, and newer data is refused', async () => {
    const place = await newPlace({ isUnmigrated: true });
    const database = await open(place);
    await migrate(database);
    const failing = (db: ServerDb) =>
      addTable(db).then(() => Promise.reject(new Error('half way')));
    await expect(migrate(database, [...MIGRATIONS, failing])).rejects.toThrow('half way');
    await migrate(database, [...MIGRATIONS, addTable]);
    await expect(migrate(database)).rejects.toThrow('Update Parapet');
    const backup = join(
      place.dataDir,
      `parapet.${database.dialect}.format-${MIGRATIONS.length}.backup`,
    );
    expect(existsSync(backup)).toBe(true);
  });

  test('data in format 1 opens whole', async () => {
    const place = await newPlace({ isUnmigrated: true });
    const database = await open(place);
    await migrate(database, MIGRATIONS.slice(0, 1));
    const rows = [
      `companies values ('c', 'Example Ltd', 'example ltd', 0, 'external', 1)`,
      `users values ('u', 'a@example.com', null, 'Test', 'User', '', 'c', 1, 1)`,
      `memberships values ('c', 'u', 'ADMIN')`,
      `sessions values ('s', 'u', 'api_token', '${digest('the-token')}', 1, 1)`,
    ];
    for (const row of rows)
      await database.write(null, (db) => sql.raw(`insert into ${row}`).execute(db));

    const admin = (await startTestServer(place)).client('the-token');
    expect(await admin.call(getMember, {})).toMatchObject({
      companyName: 'Example Ltd',
      isOperator: true,
      isEmailVerified: true,
      plan_id: 'essential',
      guideKeys: ['welcome', 'onboarding'],
    });
  });

  test('findings stored in format 2 open whole, with the fields that came later', async () => {
    const place = await newPlace({ isUnmigrated: true });
    const database = await open(place);
    const insert = async (rows: string[]) => {
      for (const row of rows)
        await database.write(null, (db) => sql.raw(`insert into ${row}`).execute(db));
    };
    await migrate(database, MIGRATIONS.slice(0, 1));
    await insert([
      `companies values ('c', 'Example Ltd', 'example ltd', 0, 'external', 1)`,
      `users values ('u', 'a@example.com', null, 'Test', 'User', '', 'c', 1, 1)`,
      `memberships values ('c', 'u', 'ADMIN')`,
      `sessions values ('s', 'u', 'api_token', '${digest('the-token')}', 1, 1)`,
    ]);
    await migrate(database, MIGRATIONS.slice(0, 2));
    const settings =
      '{"type":"aws","access":{"type":"ambient"},"regions":[],"scansPublicEndpoints":false,"readsConfigResults":false}';
    await insert([
      `sources (company_id, id, platform, account_id, name, settings, scan_every_hours, last_scan_at, asset_count, revision, created_at)
        values ('c', 'aws', 'AWS', '123456789012', '', '${settings}', 0, 1, 1, 1, 1)`,
      `assets (company_id, source_id, id, external_id, resource, kind, name, name_search, resource_search, facts, first_seen_at, observed_at, is_gone)
        values ('c', 'aws', 'a', 'arn', 'arn', 'bucket', 'logs', 'logs', 'arn', '{}', 1, 1, 0)`,
      `findings (company_id, source_id, id, rule_code, asset_id, state, evidence, exposure, state_since, observed_at)
        values ('c', 'aws', 'f', '${PUBLIC_ACL}', 'a', 'fail', 'It is public.', 'public', 1, 1)`,
      `opportunities (company_id, source_id, id, rule_code, total, failing, passing, exempted, unknown, blind, exposure, resources, first_seen_at, opened_at)
        values ('c', 'aws', 'o', '${PUBLIC_ACL}', 1, 1, 0, 0, 0, 0, 'public', '[]', 1, 1)`,
    ]);

    const admin = (await startTestServer(place)).client('the-token');
    expect(await admin.call(getAsset, { id: 'a' })).toMatchObject({
      asset: { name: 'logs', owner: null, criticality: null, entities: [] },
      opportunities: [{ evidence: 'It is public.', opportunity: { rank: 1 } }],
    });
    expect((await admin.call(getIdentityMetrics, {})).data.totalUsers).toBe(1);
  });

  test('writes from two connections take turns, while reads go on', async () => {
    const place = await newPlace({ isUnmigrated: true });
    const [one, two] = [await open(place), await open(place)];
    await one.write(null, (db) =>
      addTable(db).then(() => sql`insert into later values (0)`.execute(db)),
    );
    const read = async (db: ServerDb) =>
      (await sql<{ n: number }>`select n from later`.execute(db)).rows[0]!.n;
    await Promise.all(
      [one, two, one, two].map((database) =>
        database.write(null, async (db) => {
          const n = await read(db);
          await sql`update later set n = ${n + 1}`.execute(db);
          await sleep(20);
          expect(await two.read(read)).toBe(n);
        }),
      ),
    );
    expect(await one.read(read)).toBe(4);
  });

  test('a write to accounts and one to a company both succeed, in whatever order they lock', async () => {
    const server = await startTestServer(await newPlace());
    const { userId, companyId } = await server.addUser();
    const { database } = server.services;
    const changeUser = (db: ServerDb) =>
      db.updateTable('users').set({ job_title: 'Analyst' }).where('id', '=', userId).execute();
    await Promise.all([
      database.write(companyId, (db) => sleep(200).then(() => changeUser(db))),
      database.write(null, async (db) => {
        await changeUser(db);
        await sleep(200);
        await db.updateTable('companies').set({ employees: 3 }).execute();
      }),
    ]);
    expect(
      await database.read((db) => db.selectFrom('companies').select('employees').execute()),
    ).toEqual([{ employees: 3 }]);
  });

  test('a scan is stored although an admin whom it notifies is removed meanwhile', async () => {
    const server = await startTestServer(await newPlace());
    const admin = await server.addUser();
    const leaver = await server.addUser({ companyId: admin.companyId, role: 'ADMIN' });
    const source = await addSource(server, admin);
    let storing: Promise<unknown> | undefined;
    await server.services.database.write(null, async (db) => {
      await db.deleteFrom('users').where('id', '=', leaver.userId).execute();
      storing = source.store({ reports: FAIL });
      await sleep(500);
    });
    await storing;
    expect(await source.tabs()).toEqual({ nonCompliant: ['reports'] });
  });

  test("no kind of query reaches outside its company's scope", async () => {
    const server = await startTestServer(await newPlace());
    const [owner, outsider] = [await server.addUser(), await server.addUser()];
    await (await addSource(server, owner)).store({ reports: FAIL });
    const own = await addSource(server, outsider);
    const before = await dumpCompany(owner);
    const asset = JSON.parse(before.assets![0]!);

    await outsider.tenant.write(async (db) => {
      const sources = db.selectFrom('sources as s').select('s.id');
      expect(await sources.where(sql<boolean>`1 = 1 or 1 = 1`).execute()).toEqual([{ id: own.id }]);
      expect(await sources.innerJoin('assets', (join) => join.onTrue()).execute()).toEqual([]);
      expect(
        await sources.where((eb) => eb.exists(eb.selectFrom('findings').select('id'))).execute(),
      ).toEqual([]);
      await db.updateTable('findings').set({ state: 'pass' }).execute();
      await db.deleteFrom('events').execute();
      await db
        .insertInto('assets')
        .values(asset)
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ name: 'taken' }))
        .execute();
    });
    expect(await dumpCompany(owner)).toEqual(before);
  });
});

test('a full disk stores nothing of a write, and says so', async () => {
  const server = await startTestServer({ dataDir: tempFolder() });
  const admin = await server.addUser();
  const source = await addSource(server, admin);
  await source.store(
    Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`bucket-${n}`, FAIL])),
  );
  const before = await dumpCompany(admin);
  const limitPages = (pages: number) =>
    server.services.database.write(null, (db) =>
      sql`pragma max_page_count = ${sql.lit(pages)}`.execute(db),
    );
  const filter = { integrationId: source.id, ruleCode: PUBLIC_ACL, reason: 'x'.repeat(2000) };

  await limitPages(1);
  expect((await admin.refusal(acceptFindings, { filter })).message).toMatch(/disk is full/);
  expect(await dumpCompany(admin)).toEqual(before);
  await limitPages(1_000_000);
  expect((await admin.call(acceptFindings, { filter })).ids).toHaveLength(300);
});

test("a look-up by ids uses them on SQLite, and still sees only its company's rows", async () => {
  const server = await startTestServer({ dataDir: tempFolder() });
  const [owner, other] = [await server.addUser(), await server.addUser()];
  const source = await addSource(server, owner);
  await source.store({ logs: FAIL });
  const ids = [...Array.from({ length: 50 }, String), assetId(source.id, arn('logs'))];
  const byIds = (db: CompanyDb) => db.selectFrom('assets').select('name').where('id', 'in', ids);
  expect(await owner.tenant.read((db) => byIds(db).execute())).toEqual([{ name: 'logs' }]);
  expect(await other.tenant.read((db) => byIds(db).execute())).toEqual([]);
  const joined = (db: CompanyDb) =>
    allFindings(db).select('assets.name').where('findings.id', 'in', ids);
  for (const query of [byIds, joined]) {
    const { sql: text, parameters } = await owner.tenant.read(async (db) => query(db).compile());
    const plan = await server.services.database.read((db) =>
      db.executeQuery(CompiledQuery.raw(`explain query plan ${text}`, [...parameters])),
    );
    expect(JSON.stringify(plan.rows)).toContain('(id=?)');
    expect(JSON.stringify(plan.rows)).not.toContain('(company_id=?');
  }
});
