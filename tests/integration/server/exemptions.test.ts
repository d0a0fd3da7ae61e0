import { expect, test, vi } from 'vitest';
import { getAsset } from '../../../src/shared/contract/assets.ts';
import {
  acceptFindings,
  listFindings,
  restoreFindings,
} from '../../../src/shared/contract/findings.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addSource, arn, PUBLIC_ACL } from '../../support/server-scans.ts';
import { startTestServer } from '../../support/server.ts';

const FAIL = { [PUBLIC_ACL]: 'fail' } as const;
const PASS = { [PUBLIC_ACL]: 'pass' } as const;

const listed = (names: string[], reason = 'A public website.') =>
  names.map((name) => ({ externalId: arn(name), ruleCode: PUBLIC_ACL, reason }));

onEachDatabase((newPlace) => {
  async function setUp() {
    const server = await startTestServer(await newPlace());
    const admin = await server.addUser();
    const source = await addSource(server, admin);
    await source.store({ site: FAIL, reports: FAIL, logs: PASS });
    return { server, admin, source, which: { ruleCode: PUBLIC_ACL, integrationId: source.id } };
  }

  test('accepting every failure closes the opportunity, and restoring opens it at its old age', async () => {
    const { server, admin, source, which } = await setUp();
    const { ids } = await admin.call(acceptFindings, {
      ignoredAssets: listed(['site', 'reports'], '=1+1'),
    });
    expect(await source.opportunity()).toMatchObject({
      label: 'Closed',
      counts: { failing: 0, exempted: 2 },
    });
    const [row] = (await admin.call(listFindings, which)).data.exemptions;
    expect(row).toMatchObject({
      name: 'reports',
      reason: '=1+1',
      first_name: 'Test',
      last_name: 'User',
    });
    expect((await admin.call(getAsset, { id: row!.asset_id })).opportunities).toMatchObject([
      { state: 'exempted' },
    ]);

    server.skip(2 * DAY);
    expect(await admin.call(restoreFindings, { ids: [ids[0]!, ids[0]!] })).toEqual({
      ids: [ids[0]],
    });
    expect(await source.tabs()).toEqual({
      nonCompliant: ['site'],
      exemptions: ['reports'],
      compliant: ['logs'],
    });
    expect(await source.opportunity()).toMatchObject({ label: 'Open', status: 1 });
  });

  test('an exemption outlives a rescan, and a fixed asset is compliant', async () => {
    const { admin, source } = await setUp();
    await admin.call(acceptFindings, { ignoredAssets: listed(['site']) });
    await source.store({ site: FAIL });
    expect(await source.tabs()).toEqual({ exemptions: ['site'] });
    await source.store({ site: PASS });
    expect(await source.tabs()).toEqual({ compliant: ['site'] });
  });

  test('an exemption ends by itself at its expiry', async () => {
    const { server, admin, source } = await setUp();
    const expiresAt = new Date(server.services.now() + DAY).toISOString();
    await admin.call(acceptFindings, { ignoredAssets: listed(['site']), expiresAt });
    await admin.call(acceptFindings, { ignoredAssets: listed(['reports']) });
    server.skip(DAY);
    await vi.waitFor(
      async () => expect((await source.tabs()).nonCompliant).toEqual(['site']),
      10_000,
    );
    expect((await source.opportunity())?.counts).toMatchObject({ failing: 1, exempted: 1 });
  });

  test('a filter accepts and restores more assets than a list could hold', async () => {
    const { admin, source, which } = await setUp();
    const many = Object.fromEntries(Array.from({ length: 2500 }, (_, n) => [`temp-${n}`, FAIL]));
    await source.store({ ...many, site: FAIL });
    await admin.call(acceptFindings, { filter: { ...which, search: 'TEMP-', reason: 'Scratch.' } });
    expect((await source.opportunity())?.counts).toMatchObject({ failing: 1, exempted: 2500 });
    await admin.call(restoreFindings, { filter: which });
    expect((await source.opportunity())?.counts).toMatchObject({ failing: 2501, exempted: 0 });
    expect((await source.opportunity())?.resources).toHaveLength(20);
  });

  test('an integrationId keeps an exemption to one account', async () => {
    const { server, admin, source } = await setUp();
    const other = await addSource(server, admin, '210987654321');
    await other.store({ site: FAIL });
    await admin.call(acceptFindings, { ignoredAssets: listed(['site']), integrationId: source.id });
    expect(await other.tabs()).toEqual({ nonCompliant: ['site'] });
  });

  test('a bad request names its cause and accepts nothing', async () => {
    const { admin, source } = await setUp();
    const refused = async (input: object) => (await admin.refusal(acceptFindings, input)).message;
    expect(await refused({ ignoredAssets: listed(['site'], '  ') })).toBe(
      'Exemption Reason is required!',
    );
    expect(await refused({ ignoredAssets: listed(['site'], 'a\0b') })).toBe(
      'Remove the NUL character.',
    );
    expect(await refused({ ignoredAssets: listed(['site', 'logs']) })).toMatch(/no longer fail/);
    expect(await refused({ ignoredAssets: listed(['site', 'typo']) })).toContain(arn('typo'));
    expect(
      await refused({ ignoredAssets: listed(['site']), expiresAt: '2020-01-01T00:00:00Z' }),
    ).toMatch(/future/);
    expect(
      await refused({ ignoredAssets: listed(['site']), expiresAt: '9999-12-31T23:59:59-05:00' }),
    ).toBe('Choose an earlier expiry date, or none.');
    expect(await refused({})).toBe('Give either ignoredAssets or a filter.');
    expect((await source.tabs()).exemptions).toBeUndefined();
  });
});
