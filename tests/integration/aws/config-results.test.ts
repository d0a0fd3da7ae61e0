import { expect, test } from 'vitest';
import type { ScanOptions } from '../../../src/scanner/engine/platform.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import { CONFIG_RESULT_CALLS } from '../../../src/scanner/platforms/aws/calls.ts';
import { readConfigStatus } from '../../../src/scanner/platforms/aws/config-status.ts';
import { aws } from '../../../src/scanner/platforms/aws/platform.ts';
import { roleTemplate } from '../../../src/scanner/platforms/aws/role-template.ts';
import { diffAssets } from '../../../src/server/store/diff-assets.ts';
import { diffFindings } from '../../../src/server/store/diff-findings.ts';
import { jsonReply } from '../../support/aws-wire.ts';
import { startStandIn } from './stand-in.ts';

const CODE = 'aws-config-noncompliant';
const ROLE = 'arn:aws:iam::111122223333:role/a/b';

function evaluation(rule: string, ResourceId: string, ComplianceType: string, Annotation?: string) {
  const EvaluationResultQualifier = {
    ConfigRuleName: rule,
    ResourceType: 'AWS::IAM::Role',
    ResourceId,
  };
  return { EvaluationResultIdentifier: { EvaluationResultQualifier }, ComplianceType, Annotation };
}

/** Config, with one item on each page. */
async function startConfig() {
  const standIn = await startStandIn();
  const summaries = Object.entries({
    tags: 'NON_COMPLIANT',
    names: 'COMPLIANT',
    idle: 'INSUFFICIENT_DATA',
  }).map(([ConfigRuleName, ComplianceType]) => ({
    ConfigRuleName,
    Compliance: { ComplianceType },
  }));
  const evaluations = [
    evaluation('tags', 'other', 'COMPLIANT'),
    evaluation('tags', ROLE, 'NON_COMPLIANT', 'No owner tag.'),
    evaluation('names', ROLE, 'COMPLIANT'),
  ];
  const having = (field: 'ConfigRuleName' | 'ResourceId') => (input: any) =>
    evaluations.filter(
      (each) => each.EvaluationResultIdentifier.EvaluationResultQualifier[field] === input[field],
    );
  const serve = (action: string, field: string, itemsFor: (input: any) => object[]) =>
    standIn.faults.set(`config:${action}`, ({ body }) => {
      const input = JSON.parse(body);
      const [items, at] = [itemsFor(input), Number(input.NextToken ?? 0)];
      return jsonReply({
        [field]: items.slice(at, at + 1),
        NextToken: at + 1 < items.length ? `${at + 1}` : undefined,
      });
    });
  serve('DescribeComplianceByConfigRule', 'ComplianceByConfigRules', ({ ConfigRuleNames }) =>
    summaries.filter(({ ConfigRuleName }) => ConfigRuleNames?.includes(ConfigRuleName) ?? true),
  );
  serve('GetComplianceDetailsByConfigRule', 'EvaluationResults', having('ConfigRuleName'));
  serve('GetComplianceDetailsByResource', 'EvaluationResults', having('ResourceId'));
  serve('DescribeConfigurationRecorderStatus', 'ConfigurationRecordersStatus', () => [
    { name: 'default', recording: true },
  ]);
  const scan = (readsConfigResults: boolean, options: Partial<ScanOptions> = {}) =>
    aws.scan({ ...standIn.connection, readsConfigResults }, { now: 0, rules: [CODE], ...options });
  return { ...standIn, scan, summaries, evaluations };
}

/** The failing finding of the first scan, as the store holds it after the second. */
function afterStoring(first: ScanResult, second: ScanResult) {
  const before = { sourceId: 's', result: first, startedAt: 1, endedAt: 1 };
  const after = { ...before, result: second, startedAt: 2, endedAt: 2 };
  const assets = diffAssets([], before);
  const stored = diffFindings([], assets.sightings, before).map((change) => change.after);
  const { sightings } = diffAssets(
    assets.changes.map((change) => change.after),
    after,
  );
  return diffFindings(stored, sightings, after).find((change) => change.before?.state === 'fail')
    ?.after;
}

test('each result of each Config rule is a finding, and can be rechecked alone', async () => {
  const { scan } = await startConfig();
  const { assets, findings } = await scan(true);
  expect(findings.map(({ verdict, evidence }) => `${verdict}: ${evidence}`)).toEqual([
    'unknown: The Config rule idle has no result for any resource (INSUFFICIENT_DATA).',
    `pass: The Config rule names finds AWS::IAM::Role ${ROLE} compliant.`,
    `fail: The Config rule tags finds AWS::IAM::Role ${ROLE} noncompliant. It says: No owner tag.`,
    'pass: The Config rule tags finds AWS::IAM::Role other compliant.',
  ]);
  for (const finding of findings) {
    const asset = assets.find(({ externalId }) => externalId === finding.externalId);
    expect(await scan(true, { asset })).toMatchObject({ assets: [asset], findings: [finding] });
  }
});

test.each(CONFIG_RESULT_CALLS.slice(0, 2))(
  'with %s denied, an open finding stays open',
  async (call) => {
    const { scan, faults } = await startConfig();
    const first = await scan(true);
    faults.set(call, 'deny');
    const second = await scan(true);
    expect(second.findings).toMatchObject([
      { verdict: 'unknown', gap: { cause: 'denied', permission: call } },
    ]);
    expect(afterStoring(first, second)).toMatchObject({ state: 'fail', gap_cause: 'denied' });
  },
);

test('when a Config rule has no results any more, its open finding stays open', async () => {
  const { scan, summaries } = await startConfig();
  const first = await scan(true);
  summaries[0]!.Compliance.ComplianceType = 'INSUFFICIENT_DATA';
  expect(afterStoring(first, await scan(true))).toMatchObject({
    state: 'fail',
    gap_cause: 'unexpected',
  });
});

test('a Config rule with no results does not keep another rule’s finding open', async () => {
  const { scan, evaluations } = await startConfig();
  const first = await scan(true);
  evaluations.splice(1, 1);
  expect(afterStoring(first, await scan(true))).toMatchObject({ state: 'gone' });
});

test('turned off, it asks Config nothing, and its findings close', async () => {
  const { scan, requests } = await startConfig();
  const first = await scan(true);
  requests.length = 0;
  const second = await scan(false);
  expect(second.findings).toEqual([]);
  expect(afterStoring(first, second)).toMatchObject({ state: 'gone' });
  const asset = first.assets.find(({ resource }) => resource === ROLE);
  expect(afterStoring(first, await scan(false, { asset }))).toMatchObject({ state: 'gone' });
  expect(requests.filter(({ call }) => call.startsWith('config:'))).toEqual([]);
});

test('the status of Config in a region, or why it cannot be had', async () => {
  const { connection, faults } = await startConfig();
  expect(await readConfigStatus(connection, 'us-east-1')).toEqual({ isRecording: true, rules: 3 });
  await expect(readConfigStatus(connection, 'not a region')).rejects.toMatchObject({
    problem: 'region',
  });
  faults.set('config:DescribeComplianceByConfigRule', 'deny');
  await expect(readConfigStatus(connection, 'us-east-1')).rejects.toMatchObject({
    gap: { cause: 'denied' },
  });
});

test('the role template allows the reads', () => {
  const { Policies } = JSON.parse(roleTemplate(ROLE, 'id')).Resources.ParapetRole.Properties;
  expect(Policies[0].PolicyDocument.Statement).toMatchObject([
    { Effect: 'Allow', Action: CONFIG_RESULT_CALLS },
  ]);
});
