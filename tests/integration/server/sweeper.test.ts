import { parse } from 'csv-parse/sync';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readSources, requireSource } from '../../../src/server/sources/queries.ts';
import { scanSource } from '../../../src/server/sources/scan-source.ts';
import { settingsColumn } from '../../../src/server/sources/settings.ts';
import { followAwsEndpoints } from '../../../src/server/sweeper/aws-targets.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import {
  disconnectIntegration,
  getIntegrationStatus,
} from '../../../src/shared/contract/integrations.ts';
import {
  addTarget,
  exportSweeperCsv,
  getSweeperGraph,
  getTargetProof,
  listSweeperOpportunities,
  scanTargets,
} from '../../../src/shared/contract/sweeper.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { nsd, startDns } from '../../support/email-dns/server.ts';
import { titleWith } from '../../support/peers.ts';
import { settledAccounts } from '../../support/server-connectors.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addSource } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, type Caller } from '../../support/server.ts';
import { startSite } from '../../support/sweeper/site.ts';
import { tempFolder } from '../../support/temp-folder.ts';

// Which endpoints a scan shows has its own tests. Here the scan's result is that list.
vi.mock('../../../src/scanner/platforms/sweeper/aws-endpoints.ts', () => ({
  publicEndpointsOf: (endpoints: unknown) => endpoints,
}));

async function csvOf(admin: Caller, domain?: string): Promise<Record<string, string>[]> {
  return parse(Buffer.from((await admin.call(exportSweeperCsv, { domain })).content), {
    columns: true,
    bom: true,
  });
}

onEachDatabase((newPlace) => {
  test('a site is scanned and exported, and once it is down nothing of it passes', async () => {
    const site = await startSite();
    onTestFinished(site.close);
    const admin = await (await startTestServer(await newPlace())).addUser();
    const input = { target: site.url, isOwned: true, ports: [site.port] } as const;
    expect((await admin.refusal(addTarget, { ...input, isOwned: false as never })).field).toBe(
      'isOwned',
    );
    const { id, accountId } = await admin.call(addTarget, { ...input, allowsPrivate: true });
    await settledAccounts(admin);
    const open = async () =>
      (await admin.call(listSweeperOpportunities, { integrationId: id })).data.opportunities;
    const [first, ...others] = await open();
    expect((await admin.call(getSweeperGraph, {})).data).toHaveLength(1);
    await admin.call(acceptFindings, {
      ignoredAssets: [{ ...first!.asset, ruleCode: first!.ruleCode, reason: '=1+1' }],
    });
    expect(await open()).toEqual(others);
    const rows = await csvOf(admin, '127.0.0.1');
    expect(rows.filter(({ Status }) => Status === 'Exempted')).toMatchObject([
      { Domain: accountId, 'Exemption reason': "'=1+1" },
    ]);
    expect(rows.map(({ Status }) => Status)).toContain('Closed');
    expect((await admin.refusal(exportSweeperCsv, { domain: 'other.example' })).code).toBe(
      'NOT_FOUND',
    );

    await site.close();
    expect((await admin.call(scanTargets, {})).data).toEqual([{ id, scanState: 'Pending' }]);
    await settledAccounts(admin);
    expect(await open()).toEqual(others);
    expect((await csvOf(admin)).map(({ Status }) => Status)).not.toContain('Closed');
  });
});

test('a private address is not scanned without an allowance, which only the operator can give', async () => {
  const site = await startSite();
  onTestFinished(site.close);
  const server = await startTestServer({ dataDir: tempFolder() });
  const [, admin] = [await server.addUser(), await server.addUser()];
  const input = { target: site.url, isOwned: true, ports: [site.port] } as const;
  expect((await admin.refusal(addTarget, { ...input, allowsPrivate: true })).code).toBe(
    'FORBIDDEN',
  );
  await admin.call(addTarget, input);
  expect(await settledAccounts(admin)).toMatchObject([{ status: 'error', lastScanAt: null }]);
  expect(await csvOf(admin)).toMatchObject([{ Status: 'Not checked' }]);
});

describe.skipIf(nsd.missing)(titleWith(nsd, 'on a team server'), () => {
  test("a site needs proof, and one company's is no proof for another", async () => {
    const server = await startTestServer(
      { dataDir: tempFolder() },
      { isShared: true, jobs: NO_JOBS },
    );
    const [owner, other] = [await server.addUser(), await server.addUser()];
    const { proof } = await owner.call(getTargetProof, { target: 'Shop.Example' });
    expect(proof!.recordName).toBe('_parapet.shop.example');
    const dns = await startDns({ 'shop.example': [`_parapet TXT ${proof!.token}`] });
    onTestFinished(dns.close);
    server.services.endpoints.dnsServer = dns.address;
    const input = { target: 'https://shop.example/cart', isOwned: true } as const;
    expect((await other.refusal(addTarget, input)).code).toBe('PROOF_REQUIRED');
    expect(await owner.call(addTarget, input)).toMatchObject({ accountId: 'shop.example' });
  });
});

test("an AWS account's endpoints are targets for as long as they are its own", async () => {
  // No job runs, so nothing is dialled.
  const server = await startTestServer({ dataDir: tempFolder() }, { jobs: NO_JOBS });
  const admin = await server.addUser();
  const { companyId } = admin;
  const { id } = await addSource(server, admin);
  await admin.call(addTarget, { target: 'own.example', isOwned: true });
  const targets = async () =>
    (await admin.call(getIntegrationStatus, { companyId })).SWEEPER!.accounts.map(
      (each) => `${each.accountId} ${each.scanEveryHours}`,
    );
  const afterScan = async (endpoints: string[] | null, scansPublicEndpoints = true) => {
    await admin.tenant.write(async (db, tx) => {
      const account = await requireSource(db, id);
      const settings = JSON.stringify({
        ...settingsColumn.read(account.settings),
        scansPublicEndpoints,
      });
      await followAwsEndpoints(
        db,
        tx,
        { ...account, settings },
        endpoints as never,
        server.services,
      );
    });
    return targets();
  };
  expect(await afterScan(['a.example'], false)).toEqual(['own.example 24']);
  expect(await afterScan(['a.example', 'b.example', 'own.example'])).toEqual([
    'a.example 0',
    'b.example 0',
    'own.example 24',
  ]);
  expect(await afterScan(null)).toHaveLength(3);
  expect(await afterScan(['b.example'])).toEqual(['b.example 0', 'own.example 24']);
  server.skip(2 * DAY);
  const [source] = await admin.tenant.read((db) => readSources(db, ['SWEEPER']));
  await expect(
    scanSource({ source: source!, companyId }, server.services, { now: 0 }),
  ).rejects.toThrow("may be someone else's");
  await admin.call(disconnectIntegration, { companyId, id });
  expect(await targets()).toEqual(['own.example 24']);
});
