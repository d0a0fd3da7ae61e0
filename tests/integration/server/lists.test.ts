import { expect, test } from 'vitest';
import { listAssets } from '../../../src/shared/contract/assets.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { listFindings } from '../../../src/shared/contract/findings.ts';
import { getDailyReport, listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { reportIssue, voteOnRemediation } from '../../../src/shared/contract/remediation.ts';
import { DAY, dayOf } from '../../../src/shared/domain/time.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addSource, DENIED, PUBLIC_ACL, resultOf, VERSIONING } from '../../support/server-scans.ts';
import { startTestServer } from '../../support/server.ts';

const FAIL = { [PUBLIC_ACL]: 'fail' } as const;

onEachDatabase((newPlace) => {
  async function setUp() {
    const server = await startTestServer(await newPlace());
    const admin = await server.addUser();
    const source = await addSource(server, admin);
    return { server, admin, source, which: { ruleCode: PUBLIC_ACL, integrationId: source.id } };
  }
  const failing = (names: string[]) => Object.fromEntries(names.map((name) => [name, FAIL]));

  test('pages hold every asset once, in the same order on both databases', async () => {
    const { admin, source, which } = await setUp();
    await source.store(failing(['b', 'B', 'a-1', 'a_1', 'a1', 'Ärger', 'z', '日本']));
    const names = [];
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = await admin.call(listFindings, {
        ...which,
        tab: 'nonCompliant',
        limit: 2,
        cursor,
      });
      expect(page.totals.nonCompliant).toBe(8);
      names.push(...page.data.nonCompliant.map(({ name }) => name.toLowerCase()));
      cursor = page.nextCursors.nonCompliant;
    }
    expect(names).toEqual(['a-1', 'a1', 'a_1', 'b', 'b', 'z', 'ärger', '日本']);
    const { nextCursor } = await admin.call(listAssets, { limit: 7 });
    expect(await admin.call(listAssets, { cursor: nextCursor! })).toMatchObject({
      data: [{ name: '日本' }],
      total: 8,
      nextCursor: null,
    });
  });

  test.each([
    ['ÄRG', ['Ärger']],
    ['_', ['a_1']],
    ['%', ['100%']],
    ['!', []],
    ["' or 1=1 --", []],
  ])('a search for %s is plain text', async (search, expected) => {
    const { admin, source, which } = await setUp();
    await source.store(failing(['a_1', 'a-1', '100%', 'Ärger']));
    const { data, totals } = await admin.call(listFindings, { ...which, search });
    expect(data.nonCompliant.map(({ name }) => name)).toEqual(expected);
    expect(totals.nonCompliant).toBe(expected.length);
  });

  test('a search finds long and short runs of assets, in all accounts or in one', async () => {
    const { server, admin, source } = await setUp();
    const other = await addSource(server, admin, '210987654321');
    const names = Array.from({ length: 400 }, (_, n) => `${n < 250 ? 'logs' : 'web'}-${1000 + n}`);
    const own = names.filter((_, n) => n % 3 > 0);
    await source.store(failing(own));
    await other.store(failing(names.filter((name) => !own.includes(name))));
    for (const search of ['-1', 'logs', 'web', '-11', '7', 'none']) {
      for (const [integrationId, among] of [
        [undefined, names],
        [source.id, own],
      ] as const) {
        const { data, total } = await admin.call(listAssets, {
          search,
          integrationId,
          limit: 1000,
        });
        const expected = among.filter((name) => name.includes(search));
        expect([total, data.map(({ name }) => name)]).toEqual([expected.length, expected]);
      }
    }
  });

  test('a bad cursor, limit or rule is refused by name', async () => {
    const { admin, which } = await setUp();
    expect(await admin.refusal(listAssets, { cursor: 'nonsense' })).toMatchObject({
      code: 'INVALID_INPUT',
      field: 'cursor',
    });
    expect(await admin.refusal(listAssets, { limit: 1001 })).toMatchObject({
      message: expect.stringMatching(/^limit: .*1000/),
    });
    expect(await admin.refusal(listFindings, { ...which, ruleCode: 'typo' })).toMatchObject({
      message: 'There is no rule "typo".',
    });
  });

  test('opportunities rank across accounts, and say why', async () => {
    const { server, admin, source } = await setUp();
    const other = await addSource(server, admin, '210987654321');
    await source.store({ a: { ...FAIL, [VERSIONING]: 'fail' }, b: FAIL });
    const exposed = resultOf({ c: FAIL });
    await other.storeResult({
      ...exposed,
      findings: exposed.findings.map((each) => ({ ...each, exposure: 'public' })),
    });
    const { nonCompliant } = await admin.call(listOpportunities, { platforms: ['AWS'] });
    expect(
      nonCompliant.map(({ rank, rankReasons }) => [rank, ...rankReasons.slice(0, -1)]),
    ).toEqual([
      [1, 'Fix immediately', 'Open to the public', '1 affected asset'],
      [2, 'Fix immediately', '2 affected assets'],
      [3, 'Fix within a month', '1 affected asset'],
    ]);
    expect((await admin.call(listOpportunities, { platforms: ['GWS'] })).nonCompliant).toEqual([]);
  });

  test('the grade says when something unread could lower it', async () => {
    const { server, admin, source } = await setUp();
    const dashboard = () => admin.call(getDashboard, {});
    expect(await dashboard()).toMatchObject({
      grade: { label: 'Not graded' },
      score: null,
      trend: [],
      checkedAt: null,
    });

    const unread = resultOf({ a: { [PUBLIC_ACL]: 'unknown', [VERSIONING]: 'fail' } });
    await source.storeResult(unread);
    expect(await dashboard()).toMatchObject({
      grade: { label: 'A at best' },
      score: 0,
      coverage: { read: 1, total: 2 },
    });

    Object.assign(unread.findings[0]!, { gap: { ...DENIED, cause: 'unlicensed' } });
    await source.storeResult(unread);
    expect((await dashboard()).grade).toMatchObject({ label: 'A', isStale: false });
    server.skip(8 * DAY);
    expect((await dashboard()).grade).toMatchObject({ label: 'A', isStale: true });
    await addSource(server, admin, '210987654321');
    expect((await dashboard()).grade.label).toBe('A at best');
  });

  test('history carries the last counts through days without a change', async () => {
    const { server, admin, source } = await setUp();
    await source.store({ a: FAIL });
    server.skip(40 * DAY);
    await source.store({ a: { [PUBLIC_ACL]: 'pass' } });
    server.skip(2 * DAY);
    const { data } = await admin.call(getDailyReport, {});
    expect(data.map(({ detailed_value }) => detailed_value.FIX_IMMEDIATELY)).toEqual([
      1, 1, 1, 1, 0, 0, 0,
    ]);
    expect(data.at(-1)).toMatchObject({ platform: 'AWS', date: dayOf(server.services.now()) });
    const { trend } = await admin.call(getDashboard, {});
    expect(trend.map(({ score }) => score)).toEqual([...Array(27).fill(0), 100, 100, 100]);
    expect((await admin.refusal(getDailyReport, { startTime: '2001-01-01' })).field).toBe(
      'startTime',
    );
  });

  test('like and dislike are toggles that exclude each other', async () => {
    const { server, admin } = await setUp();
    const colleague = await server.addUser({ companyId: admin.companyId, role: 'ADMIN' });
    const vote = (url: 'like' | 'dislike', caller = admin) =>
      caller.call(voteOnRemediation, { remediationId: PUBLIC_ACL, url });
    await vote('like', colleague);
    expect(await vote('like')).toEqual({
      liked: true,
      disliked: false,
      like_count: 2,
      dislike_count: 0,
    });
    expect(await vote('dislike')).toEqual({
      liked: false,
      disliked: true,
      like_count: 1,
      dislike_count: 1,
    });
    expect(await vote('dislike')).toEqual({
      liked: false,
      disliked: false,
      like_count: 1,
      dislike_count: 0,
    });
  });

  test('a reported issue is stored', async () => {
    const { admin } = await setUp();
    const report = { ruleCode: PUBLIC_ACL, email: '' };
    expect((await admin.refusal(reportIssue, { ...report, feedback: ' ' })).message).toBe(
      'Report Issue is required!',
    );
    await admin.call(reportIssue, { ...report, feedback: 'Step 2 has moved.' });
    expect(
      await admin.tenant.read((db) => db.selectFrom('feedback').selectAll().execute()),
    ).toMatchObject([
      { message: 'Step 2 has moved.', name: 'Test User', remediation_type: 'Manual' },
    ]);
  });
});
