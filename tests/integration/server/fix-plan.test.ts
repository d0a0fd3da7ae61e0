import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { allow, policy, SampleEstate } from '../../../resources/sample-company/aws/estate.ts';
import { describeSubscription } from '../../../resources/sample-company/azure.ts';
import { describeTenant } from '../../../resources/sample-company/ms365.ts';
import { scanRecorded } from '../../../src/scanner/engine/recorded.ts';
import { catalogue as aws } from '../../../src/scanner/platforms/aws/catalogue.ts';
import { BLOCK_FLAGS } from '../../../src/scanner/platforms/aws/facts.ts';
import { catalogue as azure } from '../../../src/scanner/platforms/azure/catalogue.ts';
import { catalogue as ms365 } from '../../../src/scanner/platforms/ms365/catalogue.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { acceptFindings, listFindings } from '../../../src/shared/contract/findings.ts';
import { getFixPlan } from '../../../src/shared/contract/fix-plan.ts';
import { setRulePriority } from '../../../src/shared/contract/rule-settings.ts';
import { UNREAD } from '../../support/aws-rules.ts';
import { addSource, arn } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, type TestServer } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const block = (isOn: boolean) => Object.fromEntries(BLOCK_FLAGS.map((flag) => [flag, isOn]));
const open = (name: string, actions: string[]) =>
  policy(allow(actions, `${arn(name)}/*`, { Principal: '*' }));
const EVERYONE = 'MFA for everyone';
const switchOn = (facts: any, name: string) =>
  (facts.accessPolicies.find((each: any) => each.name === name).state = 'on');

/** What someone who follows each rule's steps does to the facts of a failing asset. */
const FIXES: Record<string, (facts: any, name: string) => unknown> = {
  'aws-s3-account-public-block': (facts) => (facts.accountPublicBlock = block(true)),
  'aws-s3-bucket-public-block': (facts) => (facts.bucketPublicBlock = block(true)),
  'aws-s3-public-policy': (facts) => (facts.bucketPolicy = null),
  'aws-s3-public-write': (facts, name) => (facts.bucketPolicy = open(name, ['s3:GetObject'])),
  'aws-s3-public-acl': (facts) => (facts.bucketPublicGrants = []),
  'aws-s3-versioning': (facts) => (facts.bucketVersioning = 'Enabled'),
  'aws-s3-access-logging': (facts) => (facts.bucketLogTarget = 'logs'),
  'azure-storage-anonymous': (facts) => (facts.storageAccount.allowsAnonymous = false),
  'azure-storage-public-container': (facts) => (facts.container.access = 'none'),
  'm365-mfa-all-users': (facts) => switchOn(facts, EVERYONE),
  'm365-mfa-admins': (facts) => switchOn(facts, 'MFA for admins'),
  'm365-mfa-baseline': (facts) => switchOn(facts, 'Challenge risky sign-ins'),
};
const RULES = Object.keys(FIXES);

/** Once one of these is accepted or off, fixes overlap in ways that stored counts cannot show. */
const OVERLAPPING = /bucket-public-block|public-policy|storage-anonymous|mfa-all-users/;

const bucket = fc.record({
  isBlocked: fc.boolean(),
  actions: fc.subarray(['s3:GetObject', 's3:PutObject']),
  hasGrant: fc.boolean(),
  versioning: fc.constantFrom<unknown>('Enabled', null, UNREAD),
  logTarget: fc.constantFrom('logs', null),
});

const company = fc.record({
  accounts: fc.array(
    fc.record({ isBlocked: fc.boolean(), buckets: fc.array(bucket, { maxLength: 5 }) }),
    {
      minLength: 1,
      maxLength: 2,
    },
  ),
  hasOtherClouds: fc.boolean(),
  settings: fc.array(fc.tuple(fc.constantFrom(...RULES), fc.constantFrom(1, 2, 3, null)), {
    maxLength: 3,
  }),
  accepted: fc.subarray(RULES, { maxLength: 2 }),
  goal: fc.constantFrom('score', 'grade'),
});

type Company = typeof company extends fc.Arbitrary<infer Value> ? Value : never;

function estatesOf({ accounts, hasOtherClouds }: Company): [any, any[]][] {
  const estates = accounts.map(({ isBlocked, buckets }, index): [any, any[]] => {
    const estate = new SampleEstate(`11112222333${index}`, 0, 0);
    estate.settings({ accountPublicBlock: block(isBlocked) as any });
    for (const [at, each] of buckets.entries()) {
      const name = `bucket-${at}`;
      estate.addGlobal('bucket', arn(name), name, {
        bucket: { name },
        bucketPublicBlock: block(each.isBlocked),
        bucketPolicy: each.actions.length > 0 ? open(name, each.actions) : null,
        bucketPublicGrants: each.hasGrant ? [{ group: 'AllUsers', permission: 'READ' }] : [],
        bucketVersioning: each.versioning,
        bucketLogTarget: each.logTarget,
        receivesLogs: false,
      } as any);
    }
    return [aws, estate.assets];
  });
  if (!hasOtherClouds) return estates;
  const tenant: any[] = describeTenant(Date.now(), Date.now());
  for (const each of tenant[0].facts.accessPolicies) each.state = 'off';
  return [...estates, [ms365, tenant], [azure, describeSubscription('subscription', 'Office', 20)]];
}

async function followThePlan(server: TestServer, given: Company) {
  const admin = await server.addUser();
  const sources = new Map<string, { assets: any[]; scan: () => Promise<unknown> }>();
  for (const [index, [catalogue, assets]] of estatesOf(given).entries()) {
    const { id, storeResult } = await addSource(server, admin, String(index));
    const rules = RULES.filter((code) => catalogue.rules.some((rule: any) => rule.code === code));
    const scan = async () =>
      storeResult(
        await scanRecorded(catalogue, 'account', assets as any, { now: Date.now(), rules }),
      );
    sources.set(id, { assets, scan });
    await scan();
  }
  const failing = async (integrationId: string, ruleCode: string) =>
    (await admin.call(listFindings, { integrationId, ruleCode, tab: 'nonCompliant' })).data
      .nonCompliant;
  for (const [ruleCode, priority] of given.settings) {
    await admin.call(setRulePriority, { ruleCode, priority, reason: 'Ours.' });
  }
  for (const ruleCode of given.accepted) {
    for (const integrationId of sources.keys()) {
      const [first] = await failing(integrationId, ruleCode);
      if (!first) continue;
      const ignoredAssets = [{ externalId: first.asset_external_id, ruleCode, reason: 'Needed.' }];
      await admin.call(acceptFindings, { integrationId, ignoredAssets });
    }
  }
  const setAside = [...given.accepted, ...given.settings.flatMap(([rule, to]) => (to ? [] : rule))];
  const isExact = !setAside.some((rule) => OVERLAPPING.test(rule));

  const plan = await admin.call(getFixPlan, {});
  const actions = given.goal === 'grade' ? plan.toNextGrade.actions : plan.byScore;
  const points = actions.map((action) => action.points);
  expect(points).toEqual(points.toSorted((a, b) => b - a));
  for (const action of actions) {
    const { assets, scan } = sources.get(action.integration_id)!;
    for (const finding of await failing(action.integration_id, action.rule_code)) {
      const { facts, name } = assets.find(
        ({ externalId }) => externalId === finding.asset_external_id,
      );
      FIXES[action.rule_code]!(facts, name);
    }
    await scan();
    const { score, grade } = await admin.call(getDashboard, {});
    if (!isExact) {
      const letters = ['C', 'B', 'A', 'A+'];
      expect(score).toBeGreaterThanOrEqual(action.after.score!);
      expect(letters.indexOf(grade.letter!)).toBeGreaterThanOrEqual(
        letters.indexOf(action.after.grade.letter!),
      );
      continue;
    }
    expect({ score, grade }).toMatchObject(action.after);
    // The fewest: only the last of them moves the grade.
    if (given.goal === 'grade')
      expect(grade.letter === plan.grade.letter).toBe(action !== actions.at(-1));
  }
  return actions
    .filter(({ closes }) => isExact && closes.length > 1)
    .map(({ rule_code }) => rule_code);
}

test('applying the plan to the facts, and judging again, gives the score and grade that it promised', async () => {
  const server = await startTestServer({ dataDir: tempFolder() }, { jobs: NO_JOBS });
  const grouped = new Set<string>();
  await fc.assert(
    fc.asyncProperty(company, async (given) => {
      for (const rule of await followThePlan(server, given)) grouped.add(rule);
    }),
    { seed: 7, numRuns: 16, endOnFailure: true },
  );
  expect([...grouped]).toEqual(
    expect.arrayContaining([
      'aws-s3-account-public-block',
      'azure-storage-anonymous',
      'm365-mfa-all-users',
    ]),
  );
});
