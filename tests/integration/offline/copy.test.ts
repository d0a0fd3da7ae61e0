import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { findingsReader } from '../../../src/server/sync/findings.ts';
import { getMember, logOut } from '../../../src/shared/contract/auth.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { acceptFindings, listFindings } from '../../../src/shared/contract/findings.ts';
import { pollNotifications } from '../../../src/shared/contract/notifications.ts';
import { listClients } from '../../../src/shared/contract/portfolio.ts';
import { endManagement } from '../../../src/shared/contract/providers.ts';
import { getRemediation } from '../../../src/shared/contract/remediation.ts';
import { startLaptop, startTeam, until, type Laptop } from '../../support/offline.ts';
import { addProvider, becomeClient } from '../../support/server-providers.ts';
import { addSource, arn, PUBLIC_ACL, type Buckets } from '../../support/server-scans.ts';

const BUCKET = 'a-bucket-with-a-telling-name';
const failing = (name: string): Buckets => ({ [name]: { [PUBLIC_ACL]: 'fail' } });
const failure = (code: string, message = '') => ({
  error: { code, message: expect.stringContaining(message) },
});

beforeEach(() => {
  vi.spyOn(console, 'error').mockReturnValue();
  return () => vi.restoreAllMocks();
});

async function setUp(buckets = failing(BUCKET)) {
  const team = await startTeam();
  const provider = await addProvider(team);
  const client = await team.addUser();
  const inviteId = await becomeClient(client, provider);
  const source = await addSource(team, client);
  await source.store(buckets);
  const laptop = await startLaptop(team, provider);
  await laptop.sync();
  // The first one derived the people, which the other parts may have been fetched before.
  await laptop.sync();
  const opportunity = { ruleCode: PUBLIC_ACL, integrationId: source.id };
  const findings = (on: Laptop, input = {}) =>
    on.attempt(listFindings, { ...opportunity, ...input }, client.companyId);
  const names = async (on: Laptop) =>
    (await findings(on)).value?.data.nonCompliant.map(({ name }: any) => name);
  return { team, provider, client, inviteId, source, laptop, opportunity, findings, names };
}

test('a sync fetches only what changed, and the copy outlasts a restart, encrypted', async () => {
  const { team, client, source, laptop, names } = await setUp();
  expect(await laptop.sync()).toEqual([]);
  await source.store(failing(BUCKET));
  expect(await laptop.sync()).not.toContain(`findings ${client.companyId}`);
  await source.store(failing(`${BUCKET}-2`));
  expect(await laptop.sync()).toEqual(
    ['assets', 'findings', 'overview', 'people']
      .map((part) => `${part} ${client.companyId}`)
      .concat(expect.stringContaining('portfolio'), `trust ${client.companyId}`),
  );
  const { syncedAt } = laptop.status();
  await laptop.core.stop();

  const { dataDir } = laptop;
  const again = await startLaptop(team, null, { dataDir }, 'down');
  expect(await names(again)).toEqual([`${BUCKET}-2`]);
  expect(again.status()).toMatchObject({ isOffline: true, syncedAt });
  expect((await again.attempt(pollNotifications, {})).value.data).toContainEqual(
    expect.objectContaining({ notification_type: 'NEW_FIX_IMMEDIATELY_FINDING' }),
  );
  expect(await again.attempt(acceptFindings, {})).toMatchObject(
    failure('UNREACHABLE', 'needs the team server'),
  );
  for (const file of readdirSync(dataDir)) {
    const content = readFileSync(join(dataDir, file));
    expect([file, content.includes(BUCKET)]).toEqual([file, false]);
  }
  // Nor is it merely compressed.
  expect(
    again.query("select count(*) from documents where hex(content) like '%1F8B0800000000%'"),
  ).toEqual([0]);

  await source.store(failing('newest'));
  again.network.state = 'up';
  await until(() => expect(again.status().syncedAt).toBeGreaterThan(syncedAt!));
  await again.goOffline();
  expect(await names(again)).toEqual(['newest']);
});

test('losing a client or a role deletes that part of the copy', async () => {
  const { team, provider, client, inviteId, laptop, findings } = await setUp();
  const companies = () =>
    laptop.query("select distinct company from documents where company <> ''");
  expect(companies()).toContain(client.companyId);
  await client.call(endManagement, { inviteId });
  await laptop.sync();
  expect(companies()).toEqual([provider.companyId]);
  await laptop.goOffline();
  expect(await findings(laptop)).toMatchObject(failure('NO_COMPANY_ACCESS'));
  expect((await laptop.attempt(listClients, {})).value.companies).toEqual([]);

  await team.services.database.write(null, (db) =>
    db
      .updateTable('memberships')
      .set({ role: 'EMPLOYEE' })
      .where('user_id', '=', provider.userId)
      .execute(),
  );
  await laptop.sync();
  expect(companies()).toEqual([]);
});

test('logging out while offline deletes the copy and the token', async () => {
  const { laptop, findings } = await setUp();
  await laptop.goOffline();
  expect(await laptop.attempt(logOut, {})).toMatchObject({ ok: true });
  expect(readdirSync(laptop.dataDir).filter((file) => /offline|session/.test(file))).toEqual([]);
  expect(await laptop.attempt(getMember, {})).toMatchObject(failure('UNAUTHENTICATED'));
  expect(await findings(laptop)).toMatchObject(failure('UNAUTHENTICATED'));
});

test('a session that the server has ended deletes the copy', async () => {
  const { provider, laptop } = await setUp();
  await provider.call(logOut, {});
  await laptop.core.catchUp();
  await until(() => expect(laptop.cachePath()).toBeUndefined());
});

test.each<[string, (laptop: Laptop) => unknown, object?]>([
  ['is no database', (laptop) => writeFileSync(laptop.cachePath()!, 'x'.repeat(9000))],
  [
    'has an altered document',
    (laptop) =>
      laptop.query("update documents set content = randomblob(99) where part = 'findings'"),
  ],
  ['was sealed with a lost key', () => undefined, { vaultKey: new Uint8Array(32).fill(2) }],
])('a cache that %s is rebuilt', async (_, damage, settings) => {
  const { team, laptop, names } = await setUp();
  await laptop.core.stop();
  damage(laptop);
  const again = await startLaptop(team, null, { dataDir: laptop.dataDir, ...settings });
  await again.sync();
  await again.goOffline();
  expect(await names(again)).toEqual([BUCKET]);
});

test('a server that hangs counts as gone, and a write to it is not called failed', async () => {
  const { team, client, laptop, names } = await setUp();
  await laptop.core.stop();
  const settings = { dataDir: laptop.dataDir, pacing: { patience: 5, probeTimeout: 20 } };
  const again = await startLaptop(team, null, settings, 'hanging');
  const write = again.attempt(acceptFindings, {}, client.companyId);
  expect(await names(again)).toEqual([BUCKET]);
  expect(again.status().isOffline).toBe(true);
  expect(await write).toMatchObject(failure('UNREACHABLE', 'may or may not'));
});

test('a slow call is left to finish while the server answers others', async () => {
  const team = await startTeam();
  let probes = 0;
  const laptop = await startLaptop(team, await team.addUser(), {
    pacing: { patience: 1 },
    async fetch(url, init) {
      if (url.endsWith('/v1/server')) probes++;
      const seen = probes;
      if (url.endsWith(getDashboard.path))
        await until(() => expect(probes).toBeGreaterThan(seen + 2));
      return fetch(url, init);
    },
  });
  expect(await laptop.attempt(getDashboard, {})).toMatchObject({ ok: true });
});

test("a page that is not the server's replaces nothing, and the copy keeps its age", async () => {
  const { team, source, laptop, names } = await setUp();
  const { syncedAt } = laptop.status();
  await laptop.core.stop();
  await source.store(failing('newer'));
  const portal = await startLaptop(team, null, {
    dataDir: laptop.dataDir,
    fetch: async (url, init) =>
      url.endsWith('/sync/findings') ? new Response('<h1>Hotel</h1>') : fetch(url, init),
  });
  await until(() => expect(portal.status().problem).toContain('could not be copied'));
  expect(portal.status().syncedAt).toBe(syncedAt);
  await portal.core.stop();
  expect(await names(await startLaptop(team, null, { dataDir: laptop.dataDir }, 'down'))).toEqual([
    BUCKET,
  ]);
});

test('what does not fit on the disk is left out, named, and not fetched again', async () => {
  const { team, provider, findings } = await setUp();
  const small = await startLaptop(team, provider, { mostCacheBytes: 100 });
  await small.sync();
  expect(small.status().problem).toContain('The copy is full');
  expect(await small.sync()).toEqual([]);
  await small.goOffline();
  expect(await findings(small)).toMatchObject(
    failure('UNREACHABLE', 'is not kept on this computer'),
  );
});

test('a list that is cut short keeps its true total, and says where the copy ends', async () => {
  const { read } = findingsReader;
  vi.spyOn(findingsReader, 'read').mockImplementation((look) => read(look, 4 / 20_000));
  const buckets: Buckets = Object.assign(
    { fine: { [PUBLIC_ACL]: 'pass' } },
    ...['a', 'b', 'c', 'd', 'e', 'f'].map(failing),
  );
  const { client, laptop, opportunity, findings } = await setUp(buckets);
  await laptop.goOffline();

  const { value: first } = await findings(laptop, { tab: 'nonCompliant' });
  expect(first.totals).toMatchObject({ nonCompliant: 6, compliant: 1 });
  expect(first.data.nonCompliant).toHaveLength(4);
  const cut = failure('UNREACHABLE', 'only the first 4 of 6');
  expect(
    await findings(laptop, { tab: 'nonCompliant', cursor: first.nextCursors.nonCompliant }),
  ).toMatchObject(cut);
  expect(await findings(laptop, { search: 'f' })).toMatchObject(cut);
  expect(await findings(laptop, { tab: 'compliant' })).toMatchObject(
    failure('UNREACHABLE', 'kept'),
  );
  const { value: fix } = await laptop.attempt(
    getRemediation,
    { ...opportunity, externalId: arn('f') },
    client.companyId,
  );
  expect(fix.guide).toContain('commands are missing');
  expect(fix.remediation.instruction.steps).not.toEqual([]);
});

test('a part that changes while it is being read is read again', async () => {
  const { source, laptop, names, findings } = await setUp();
  const { read } = findingsReader;
  let looks = 0;
  vi.spyOn(findingsReader, 'read').mockImplementation((look, share) =>
    read(async (work) => {
      if (++looks === 2) await source.store({ ...failing('a'), ...failing('b') });
      return look(work);
    }, share),
  );
  await source.store(failing('a'));
  await laptop.sync();
  await laptop.goOffline();
  expect(await names(laptop)).toEqual(['a', 'b']);
  expect((await findings(laptop)).value.totals.nonCompliant).toBe(2);
});

test('a token goes to its own server alone, and is there on coming back', async () => {
  const { team, provider, laptop } = await setUp();
  const other = await startTeam();
  const choose = (address: string | null) =>
    laptop.core.commands.chooseServer({ address, allowsUnencrypted: false });
  for (const address of [other.origin, null]) {
    await choose(address);
    expect(await laptop.attempt(getMember, {})).toMatchObject(failure('UNAUTHENTICATED'));
  }
  const elsewhere = laptop.requests.filter(({ url }) => !url.startsWith(`${team.origin}/`));
  expect(elsewhere).toHaveLength(3);
  expect(JSON.stringify(elsewhere)).not.toContain(provider.token);
  await choose(team.origin);
  expect((await laptop.attempt(getMember, {})).value.userId).toBe(provider.userId);
});

test('an address is saved only if Parapet answers there, encrypted or confirmed', async () => {
  const team = await startTeam();
  const fetch = vi.fn<(url: string) => Promise<Response>>();
  const { core } = await startLaptop(team, null, { fetch });
  const choose = async (address: string, allowsUnencrypted = false) =>
    core.commands.chooseServer({ address, allowsUnencrypted });

  await expect(choose('http://team.example')).rejects.toThrow('is not encrypted');
  expect(fetch).not.toHaveBeenCalled();
  fetch.mockRejectedValue(new Error('net::ERR_CERT_AUTHORITY_INVALID'));
  await expect(choose('https://team.example')).rejects.toThrow('ERR_CERT_AUTHORITY_INVALID');
  fetch.mockResolvedValue(Response.json({ hello: 'world' }));
  await expect(choose('https://team.example')).rejects.toThrow('not as a working Parapet server');
  expect(core.preferences.get().server).toBeNull();

  fetch.mockResolvedValue(Response.json({ version: '1', hasAccounts: true }));
  await choose('http://team.example', true);
  expect(core.status().team?.origin).toBe('http://team.example');
});
