import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { forgetOldHistory } from '../../../src/server/changes/retention.ts';
import { addPlansAndPriorities } from '../../../src/server/db/migrations/010-plans-and-priorities.ts';
import { tenantOf } from '../../../src/server/db/tenant.ts';
import { assetId } from '../../../src/server/ids.ts';
import { listRuleSettings } from '../../../src/server/rule-settings/list.ts';
import {
  CHANGE_KINDS,
  getAssetTimeline,
  getChangeSummary,
  listChanges,
} from '../../../src/shared/contract/changes.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { acceptFindings, listFindings } from '../../../src/shared/contract/findings.ts';
import {
  assignFindings,
  getFixPlan,
  listAssignees,
} from '../../../src/shared/contract/fix-plan.ts';
import { listClients } from '../../../src/shared/contract/portfolio.ts';
import { createClient, endManagement } from '../../../src/shared/contract/providers.ts';
import { resetRulePriority, setRulePriority } from '../../../src/shared/contract/rule-settings.ts';
import { DAY, dayOf } from '../../../src/shared/domain/time.ts';
import { startLaptop, startTeam } from '../../support/offline.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addProvider, becomeClient, inboxOf } from '../../support/server-providers.ts';
import { addSource, arn, PUBLIC_ACL, resultOf, VERSIONING } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer } from '../../support/server.ts';

const reason = 'Our own view.';

onEachDatabase((newPlace) => {
  test("priorities, own or a provider's, reach grades, summaries and alerts; findings get people and dates", async () => {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS });
    const [admin, provider] = [await server.addUser(), await addProvider(server)];
    const source = await addSource(server, admin);
    const buckets = { a: { [PUBLIC_ACL]: 'fail', [VERSIONING]: 'pass' } } as const;
    await source.store(buckets);
    const standing = async () => {
      const { grade, score, trend } = await admin.call(getDashboard, {});
      const { companies } = await provider.call(listClients, { isIncludedOpportunity: true });
      const row = companies.find(({ id }) => id === admin.companyId)?.posture;
      expect([trend.at(-1)!.score, row?.score ?? score]).toEqual([score, score]);
      return `${grade.label} ${score}`;
    };
    const forAll = { ruleCode: PUBLIC_ACL, scope: 'clients', reason } as const;
    expect((await admin.refusal(setRulePriority, { ...forAll, priority: 3 })).code).toBe(
      'FORBIDDEN',
    );
    await provider.call(setRulePriority, { ...forAll, priority: 3 });
    expect(await standing()).toBe('C 14');
    const inviteId = await becomeClient(admin, provider);
    expect(await standing()).toBe('A 50');
    await provider.call(setRulePriority, { ...forAll, priority: null });
    expect([await standing(), await source.opportunity()]).toEqual(['A+ 100', undefined]);
    expect(await admin.tenant.read(listRuleSettings)).toMatchObject([
      { ruleCode: PUBLIC_ACL, priority: null, usualPriority: 1, reason, isFromProvider: true },
    ]);
    expect(await provider.tenant.read(listRuleSettings)).toEqual([]);
    const { companyId } = await provider.call(createClient, { name: 'Later' });
    expect(await tenantOf(server.services, companyId).read(listRuleSettings)).toHaveLength(1);

    await admin.call(setRulePriority, { ruleCode: VERSIONING, priority: 1, reason });
    const both = { [PUBLIC_ACL]: 'fail', [VERSIONING]: 'fail' } as const;
    await source.store({ ...buckets, b: both, c: { [PUBLIC_ACL]: 'fail' } });
    const [alert] = await inboxOf(admin, 'NEW_FIX_IMMEDIATELY_FINDING');
    expect(JSON.stringify(alert)).toMatch(/1 new finding.*[Vv]ersion/);
    expect((await admin.call(getChangeSummary, {})).totals.new).toBe(1);
    expect((await admin.call(listChanges, {})).data).toHaveLength(1);
    await admin.call(resetRulePriority, { ruleCode: VERSIONING });
    await admin.call(setRulePriority, { ruleCode: PUBLIC_ACL, priority: 2, reason });
    expect(await standing()).toBe('B 13');

    const scope = { integrationId: source.id, ruleCode: PUBLIC_ACL };
    const employee = await server.addUser({ companyId: admin.companyId, role: 'EMPLOYEE' });
    const people = (await admin.call(listAssignees, {})).data.map(({ userId }) => userId);
    expect(people).toEqual([admin.userId, provider.userId]);
    expect((await admin.refusal(assignFindings, { ...scope, userId: employee.userId })).field).toBe(
      'userId',
    );
    expect(await admin.call(assignFindings, { ...scope, userId: provider.userId })).toEqual({
      findings: 3,
    });
    expect(await inboxOf(provider, 'FINDING_ASSIGNED')).toHaveLength(1);
    const [a, b] = (await admin.call(listFindings, scope)).data.nonCompliant;
    expect(Date.parse(a!.due_at!) - Date.parse(a!.created_at)).toBe(7 * DAY);
    await admin.call(assignFindings, { ...scope, ids: [b!.id], userId: null });
    await source.store({ ...buckets, b: both, c: { [PUBLIC_ACL]: 'pass' } });
    expect(await source.opportunity()).toMatchObject({
      due_at: a!.due_at,
      usual_priority_id: 1,
      assignees: [{ userId: provider.userId, findings: 1 }],
    });

    await admin.call(resetRulePriority, { ruleCode: PUBLIC_ACL });
    expect(await standing()).toBe('A 50');
    await admin.call(endManagement, { inviteId });
    expect(await standing()).toBe('C 36');
  });

  test('changes are told apart, with their facts, also from older data, and are kept for 400 days', async () => {
    let now = Date.UTC(2026, 0, 10, 12);
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS, now: () => now });
    const admin = await server.addUser();
    const source = await addSource(server, admin);
    const days = [
      { a: 'fail', b: 'fail', c: 'pass', d: 'unknown', e: 'fail' },
      { a: 'pass', c: 'unknown', d: 'fail', e: 'unknown' },
      { a: 'fail', b: 'fail', c: 'fail', d: 'fail', e: 'pass' },
    ] as const;
    for (const day of days) {
      const verdicts = Object.entries(day).map(([name, verdict]) => [
        name,
        { [PUBLIC_ACL]: verdict },
      ]);
      const result = resultOf(Object.fromEntries(verdicts));
      result.assets[0]!.facts = { acl: { isPublic: day.a === 'fail', owner: 'us' } };
      await source.storeResult(result);
      now += 2 * DAY;
    }
    async function between(from: string, to: string) {
      const { totals, timeToFix } = await admin.call(getChangeSummary, { from, to });
      const names: Record<string, string> = {};
      for (const kind of CHANGE_KINDS) {
        const all = [];
        for (let cursor: string | null | undefined; cursor !== null;) {
          const page = await admin.call(listChanges, { from, to, kind, limit: 2, cursor });
          all.push(...page.data.map(({ asset_name }) => asset_name));
          cursor = page.nextCursor;
        }
        expect(totals[kind]).toBe(all.length);
        names[kind] = all.toSorted().join('');
      }
      return { ...names, timeToFix };
    }
    const whole = await between('2026-01-10', '2026-01-14');
    const took = [{ priority: 1, fixed: 3, meanDays: expect.closeTo(8 / 3) }];
    expect(whole).toEqual({
      new: 'abcde',
      back: 'ab',
      fixed: 'abe',
      unchecked: 'ce',
      timeToFix: took,
    });
    expect(await between('2026-01-12', '2026-01-12')).toMatchObject({
      new: 'd',
      back: '',
      fixed: 'ab',
    });
    const { data } = await admin.call(listChanges, { kind: 'back' });
    expect(data.find(({ asset_name }) => asset_name === 'a')).toMatchObject({
      before: { state: 'pass', evidence: 'It is a pass.' },
      after: { state: 'fail' },
      facts: [{ name: 'acl.isPublic', before: 'false', after: 'true' }],
    });
    expect((await admin.refusal(listChanges, { cursor: 'x' })).field).toBe('cursor');
    expect((await admin.refusal(listChanges, { from: '2026-02-01' })).field).toBe('from');

    // Back to the format before this feature, and forward again.
    const { database } = server.services;
    await database.write(null, async (db) => {
      for (const undo of [
        ...['rule_settings', 'assignments', 'change_counts', 'assistant_models'].map(
          (name) => `drop table ${name}`,
        ),
        'drop index events_by_kind',
        'drop index events_by_asset',
        'alter table events drop column kind',
        'alter table opportunities drop column assignees',
      ]) {
        await sql.raw(undo).execute(db);
      }
      await addPlansAndPriorities(db, database.dialect);
    });
    expect(await between('2026-01-10', '2026-01-14')).toEqual({ ...whole, timeToFix: took });

    await admin.call(acceptFindings, {
      ignoredAssets: [{ externalId: arn('a'), ruleCode: PUBLIC_ACL, reason }],
    });
    const timeline = async () =>
      (await admin.call(getAssetTimeline, { id: assetId(source.id, arn('a')) })).data
        .map(({ kind }) => kind)
        .join(' ');
    expect(await timeline()).toBe('exempted back changed fixed changed new seen');

    now = Date.UTC(2026, 0, 13) + 400 * DAY;
    const { score } = await admin.call(getDashboard, {});
    await forgetOldHistory(server.services);
    expect(await timeline()).toBe('exempted back changed');
    const kept = await admin.tenant.read(async (db) => [
      (await db.selectFrom('daily_counts').select('day').orderBy('day').execute()).map(
        ({ day }) => day,
      ),
      (await db.selectFrom('change_counts').select('day').distinct().execute()).map(({ day }) =>
        dayOf(day * DAY),
      ),
    ]);
    expect(kept).toEqual([['2026-01-12', '2026-01-14', '2026-01-16'], ['2026-01-14']]);
    expect((await admin.call(getDashboard, {})).trend[0]!.score).toBe(score);
    expect((await admin.refusal(getChangeSummary, { from: '2026-01-12' })).cure).toContain(
      '13 Jan 2026',
    );
  });
});

test("the offline copy has the plan and the week's changes, under the provider's priorities", async () => {
  const team = await startTeam();
  const [admin, provider] = [await team.addUser(), await addProvider(team)];
  await becomeClient(admin, provider);
  await (await addSource(team, admin)).store({ a: { [PUBLIC_ACL]: 'fail', [VERSIONING]: 'fail' } });
  const laptop = await startLaptop(team, admin);
  await laptop.sync();
  await provider.call(setRulePriority, {
    ruleCode: PUBLIC_ACL,
    scope: 'clients',
    priority: null,
    reason,
  });
  await laptop.sync();
  const routes = [getFixPlan, getChangeSummary, getDashboard];
  const online = await Promise.all(routes.map((route) => admin.call(route, {})));
  expect(online[0]).toMatchObject({ grade: { letter: 'A' }, byScore: [{ rule_code: VERSIONING }] });
  await laptop.goOffline();
  const offline = await Promise.all(
    routes.map((route) => laptop.attempt(route, {}, admin.companyId)),
  );
  expect(offline.map(({ value }) => value)).toEqual(online);
});
