import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { requireRule } from '../../../src/server/catalogue.ts';
import { saveMany } from '../../../src/server/db/bulk.ts';
import { listAssets } from '../../../src/shared/contract/assets.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { acceptFindings, listFindings } from '../../../src/shared/contract/findings.ts';
import { DAY, HOUR, MINUTE } from '../../../src/shared/domain/time.ts';
import { VERDICTS } from '../../../src/shared/domain/verdict.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import {
  addSource,
  arn,
  DENIED,
  dumpCompany,
  PUBLIC_ACL,
  resultOf,
  VERSIONING,
  type Buckets,
} from '../../support/server-scans.ts';
import { awsAccounts, startTestServer } from '../../support/server.ts';

const FAIL = { [PUBLIC_ACL]: 'fail' } as const;
const PASS = { [PUBLIC_ACL]: 'pass' } as const;
const UNKNOWN = { [PUBLIC_ACL]: 'unknown' } as const;

onEachDatabase((newPlace) => {
  async function setUp() {
    const server = await startTestServer(await newPlace());
    const admin = await server.addUser();
    return { server, admin, source: await addSource(server, admin) };
  }
  const hidden = (region: string | null) => [
    { kind: requireRule(PUBLIC_ACL).asset, region, gap: DENIED },
  ];

  test('a failure opens as New, ages to Open, and closes with the time of its fix', async () => {
    const { server, admin, source } = await setUp();
    await source.store({ reports: FAIL, logs: PASS });
    expect(await source.opportunity()).toMatchObject({
      label: 'Open',
      status: 0,
      rank: 1,
      assets_num: 2,
      resources: [{ asset_external_id: arn('reports'), name: 'reports' }],
    });
    server.skip(DAY);
    expect(await source.opportunity()).toMatchObject({
      label: 'Open',
      status: 1,
      prioritiesStatus: null,
    });

    const endedAt = server.services.now();
    await source.store({ reports: PASS, logs: PASS }, { endedAt });
    expect(await source.opportunity()).toMatchObject({
      label: 'Closed',
      isCompliant: true,
      rank: null,
    });
    const { data } = await admin.call(listFindings, {
      ruleCode: PUBLIC_ACL,
      integrationId: source.id,
    });
    expect(data.compliant.map(({ fixed_at }) => fixed_at)).toEqual([
      null,
      new Date(endedAt).toISOString(),
    ]);
  });

  test('new and changed findings are saved together, though their fields come in another order', async () => {
    const { admin, source } = await setUp();
    await source.store(Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`b${n}`, FAIL])));
    const read = () =>
      admin.tenant.read((db) => db.selectFrom('findings').selectAll().orderBy('id').execute());
    const changed = (await read()).map((row, at) => {
      const fields = Object.entries({ ...row, evidence: `Row ${at}.` });
      return Object.fromEntries(at % 3 ? fields.toReversed() : fields) as typeof row;
    });
    await admin.tenant.write((db) => saveMany(db, 'findings', changed));
    expect(await read()).toEqual(changed);
  });

  test('scanning twice with no change changes only the time of the last scan', async () => {
    const { server, admin, source } = await setUp();
    const buckets = { reports: FAIL, logs: PASS, locked: UNKNOWN };
    await source.store(buckets);
    const { sources: _, summaries: __, ...before } = await dumpCompany(admin);
    server.skip(DAY);
    expect(await source.store(buckets)).toEqual([]);
    expect(await dumpCompany(admin)).toMatchObject(before);
  });

  test('an unread failure stays open, and an unread pass is no longer a pass', async () => {
    const { admin, source } = await setUp();
    await source.store({ reports: FAIL, logs: PASS });
    await source.store({ reports: UNKNOWN, logs: UNKNOWN });
    expect(await source.tabs()).toEqual({
      nonCompliant: ['reports'],
      notChecked: ['logs', 'reports'],
    });
    expect(await awsAccounts(admin)).toMatchObject([{ status: 'partial', gaps: [DENIED] }]);

    await source.store({ reports: PASS, logs: UNKNOWN });
    expect(await source.opportunity()).toMatchObject({ label: 'Not checked', isCompliant: false });
    await source.store({ reports: PASS, logs: PASS });
    expect(await awsAccounts(admin)).toMatchObject([{ status: 'ok', gaps: [] }]);
  });

  test('only a complete listing marks anything gone', async () => {
    const { admin, source } = await setUp();
    await source.store({ 'eu-reports': FAIL, 'us-reports': FAIL });
    await source.storeResult(resultOf({}, { hidden: hidden(null) }));
    expect((await source.tabs()).nonCompliant).toEqual(['eu-reports', 'us-reports']);

    await source.storeResult(resultOf({}, { hidden: hidden('eu-west-1') }));
    expect(await source.tabs()).toEqual({
      nonCompliant: ['eu-reports'],
      notChecked: ['eu-reports'],
    });
    expect(await admin.call(listAssets, {})).toMatchObject({
      total: 1,
      data: [{ name: 'eu-reports' }],
    });

    await source.store({});
    expect(await source.opportunity()).toMatchObject({ label: 'Closed', assets_num: 0 });
    await source.store({ 'us-reports': FAIL });
    expect(await admin.call(listAssets, {})).toMatchObject({
      total: 1,
      data: [{ name: 'us-reports' }],
    });
  });

  test('a recheck touches only its own rule and asset, and keeps the facts it did not read', async () => {
    const { admin, source } = await setUp();
    const both = { ...FAIL, [VERSIONING]: 'fail' } as const;
    const first = resultOf({ a: both, b: both });
    first.assets[0]!.facts = { acl: 'open', versioning: 'off' };
    await source.storeResult(first);
    const recheck = resultOf({ a: PASS }, { rules: [PUBLIC_ACL] });
    recheck.assets[0]!.facts = { acl: 'private' };
    await source.storeResult(recheck, { recheck: { externalId: arn('a') } });

    expect(await source.tabs()).toEqual({ nonCompliant: ['b'], compliant: ['a'] });
    expect(await source.tabs(VERSIONING)).toEqual({ nonCompliant: ['a', 'b'] });
    const { data } = await admin.call(listAssets, { search: ':::a' });
    expect(data[0]!.detailed_value).toEqual({ acl: 'private', versioning: 'off' });

    await source.storeResult(resultOf({}, { rules: [PUBLIC_ACL] }), {
      recheck: { externalId: arn('b') },
    });
    expect(await source.tabs(VERSIONING)).toEqual({ nonCompliant: ['a'] });
  });

  test.each([
    ['a fix', { a: FAIL }, { a: PASS }, { a: FAIL }, { compliant: ['a'] }],
    ['a confirmed failure', { a: FAIL }, { a: FAIL }, { a: PASS }, { nonCompliant: ['a'] }],
    ['a deletion', { a: FAIL }, {}, { a: FAIL }, {}],
    ['an asset that the scan missed', { a: FAIL }, { a: FAIL }, {}, { nonCompliant: ['a'] }],
  ])('a scan that began earlier does not undo %s', async (_, first, rechecked, slow, expected) => {
    const { server, source } = await setUp();
    await source.store(first);
    const startedAt = server.services.now();
    server.skip(MINUTE);
    await source.store(rechecked, { recheck: { externalId: arn('a') } });
    await source.store(slow, { startedAt });
    expect(await source.tabs()).toEqual(expected);
  });

  test('a report that the provider made before the fix does not reopen it, but a later one does', async () => {
    const { server, source } = await setUp();
    const reported = (observedAt: number) => {
      const result = resultOf({ a: FAIL });
      return {
        ...result,
        findings: result.findings.map((finding) => ({ ...finding, observedAt })),
      };
    };
    const report = reported(server.services.now() - HOUR);
    await source.storeResult(report);
    await source.store({ a: PASS }, { recheck: { externalId: arn('a') } });
    server.skip(HOUR);
    await source.storeResult(report);
    expect(await source.tabs()).toEqual({ compliant: ['a'] });
    await source.storeResult(reported(server.services.now()));
    expect(await source.tabs()).toEqual({ nonCompliant: ['a'] });
  });

  test('each change appends an event with before and after', async () => {
    const { server, admin, source } = await setUp();
    for (const buckets of [{ a: FAIL }, { a: UNKNOWN }, { a: PASS }, {}] as Buckets[]) {
      server.skip(MINUTE);
      await source.store(buckets);
    }
    const events = await admin.tenant.read((db) =>
      db.selectFrom('events').selectAll().where('subject', '=', 'finding').orderBy('at').execute(),
    );
    const brief = (json: string | null) =>
      json && `${JSON.parse(json).state}${JSON.parse(json).gap ? '?' : ''}`;
    expect(events.map(({ before, after }) => [brief(before), brief(after)])).toEqual([
      [null, 'fail'],
      ['fail', 'fail?'],
      ['fail?', 'pass'],
      ['pass', 'gone'],
    ]);
  });

  test('an asset that is listed twice gets its worse verdict', async () => {
    const { source } = await setUp();
    const [failing, passing] = [resultOf({ a: FAIL }), resultOf({ a: PASS })];
    const assets = [...failing.assets, ...passing.assets];
    await source.storeResult({
      ...failing,
      assets,
      findings: [...failing.findings, ...passing.findings],
    });
    expect(await source.tabs()).toEqual({ nonCompliant: ['a'] });
  });

  test('a renamed asset moves in every list of findings, although no verdict changed', async () => {
    const { source } = await setUp();
    const result = resultOf({ a: FAIL, b: FAIL });
    await source.storeResult(result);
    result.assets[0]!.name = 'c';
    await source.storeResult(result);
    expect(await source.tabs()).toEqual({ nonCompliant: ['b', 'c'] });
  });

  test('a search pages, and follows each exemption and scan', async () => {
    const { admin, source } = await setUp();
    const which = { ruleCode: PUBLIC_ACL, integrationId: source.id, search: 'LOG' };
    const totals = async () => Object.values((await admin.call(listFindings, which)).totals);
    await source.store({ 'log-é': FAIL, 'log-b': FAIL, 'log-a': FAIL, other: FAIL });
    const page = (cursor?: string) =>
      admin.call(listFindings, { ...which, tab: 'nonCompliant', limit: 2, cursor });
    const first = await page();
    const second = await page(first.nextCursors.nonCompliant!);
    expect([first, second].map(({ data }) => data.nonCompliant.map(({ name }) => name))).toEqual([
      ['log-a', 'log-b'],
      ['log-é'],
    ]);
    expect(second.nextCursors.nonCompliant).toBeNull();

    await admin.call(acceptFindings, { filter: { ...which, search: 'log-a', reason: 'Kept.' } });
    expect(await totals()).toEqual([2, 0, 1, 0]);
    await source.store({
      'log-é': PASS,
      'log-b': { [PUBLIC_ACL]: 'unknown' },
      'log-a': FAIL,
      other: FAIL,
    });
    expect(await totals()).toEqual([1, 1, 1, 1]);
  });

  test('a reader sees the old scan or the new one, never half', async () => {
    const { admin, source } = await setUp();
    const all = (verdicts: Buckets[string]) =>
      Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`bucket-${n}`, verdicts]));
    await source.store(all({ ...FAIL, [VERSIONING]: 'fail' }));
    const seen = new Set<number>();
    const progress = { isStored: false };
    const storing = source
      .store(all({ ...PASS, [VERSIONING]: 'pass' }))
      .finally(() => (progress.isStored = true));
    const look = async () => seen.add((await admin.call(getDashboard, {})).findings.failing);
    while (!progress.isStored) await look().then(() => new Promise(setImmediate));
    await storing.then(look);
    expect([...seen].filter((failing) => failing !== 3000)).toEqual([0]);
  });

  test('after any run of scans, compliant means last read as passing, and no unread failure closes', async () => {
    const { server, admin } = await setUp();
    const names = ['a', 'b', 'c'];
    const scan = fc.record({
      verdicts: fc.dictionary(fc.constantFrom(...names), fc.constantFrom(...VERDICTS)),
      isListingWhole: fc.boolean(),
    });
    let sources = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(scan, { minLength: 1, maxLength: 6 }), async (scans) => {
        const source = await addSource(server, admin, `account-${sources++}`);
        const failing = new Set<string>();
        for (const { verdicts, isListingWhole } of scans) {
          const buckets = Object.entries(verdicts).map(([name, verdict]) => [
            name,
            { [PUBLIC_ACL]: verdict },
          ]);
          await source.storeResult(
            resultOf(Object.fromEntries(buckets), { hidden: isListingWhole ? [] : hidden(null) }),
          );
          for (const name of names) {
            if (verdicts[name] === 'fail') failing.add(name);
            if (verdicts[name] === 'pass' || (!verdicts[name] && isListingWhole))
              failing.delete(name);
          }
          const { nonCompliant = [], compliant = [], notChecked = [] } = await source.tabs();
          expect(nonCompliant).toEqual([...failing].toSorted());
          expect(compliant).toEqual(names.filter((name) => verdicts[name] === 'pass'));
          expect(
            (await source.opportunity())?.counts ?? { failing: 0, passing: 0, unknown: 0 },
          ).toMatchObject({
            failing: nonCompliant.length,
            passing: compliant.length,
            unknown: notChecked.length,
          });
        }
      }),
      { seed: 2, numRuns: 20 },
    );
  });
});
