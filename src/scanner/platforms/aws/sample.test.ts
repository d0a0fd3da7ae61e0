import { expect, test } from 'vitest';
import { DAY } from '../../../shared/domain/time.ts';
import { sortedSet } from '../../engine/order.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import type { ScanResult } from '../../engine/result.ts';
import { RULES } from './rules/all.ts';
import { SAMPLES } from './sample.ts';

const LOADED_AT = Date.parse('2026-12-01T09:00:00Z');
const [production] = SAMPLES as [SampleAccount];
const scanAt = (daysBefore: number, options = {}) =>
  production.scan(LOADED_AT, { now: LOADED_AT - daysBefore * DAY, ...options });
const failing = ({ findings }: ScanResult) =>
  findings
    .filter(({ verdict }) => verdict === 'fail')
    .map(({ rule, externalId }) => `${rule} ${externalId}`);

test('every rule judges something, and only the one denied read is unknown', async () => {
  const results = await Promise.all(
    SAMPLES.flatMap((sample) =>
      [30, 15, 0].map((days) => sample.scan(LOADED_AT, { now: LOADED_AT - days * DAY })),
    ),
  );
  const findings = results.flatMap((result) => result.findings);
  expect(sortedSet(findings.map(({ rule }) => rule))).toHaveLength(RULES.length);
  expect(
    sortedSet(
      findings.flatMap((finding) =>
        finding.verdict === 'unknown' ? `${finding.externalId} ${finding.gap.permission}` : [],
      ),
    ),
  ).toEqual(['arn:aws:s3:::example-legal-hold s3:GetBucketAcl']);
});

test('things get fixed over the month, and a database opens in its last hours', async () => {
  const [start, yesterday, end] = (await Promise.all([scanAt(30), scanAt(1), scanAt(0)])).map(
    failing,
  ) as [string[], string[], string[]];
  expect(end.length).toBeLessThan(start.length * 0.7);
  expect(
    end.filter((finding) => !yesterday.includes(finding)).map((finding) => finding.split(' ')[0]),
  ).toEqual(['aws-ec2-sg-database', 'aws-rds-public']);
  expect(end).toContain('aws-s3-public-policy arn:aws:s3:::example-customer-exports');
});

test('rechecking any failing asset gives its finding and nothing else', async () => {
  const { assets, findings } = await scanAt(0);
  for (const finding of findings.filter(({ verdict }) => verdict === 'fail')) {
    const asset = assets.find(({ externalId }) => externalId === finding.externalId);
    const again = await scanAt(0, { asset, rules: [finding.rule], live: true });
    expect(again.findings).toEqual([finding]);
    expect(again.assets).toHaveLength(1);
  }
});
