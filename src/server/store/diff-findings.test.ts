import { expect, test } from 'vitest';
import { gapOf } from '../../scanner/engine/read.ts';
import type { ScannedFinding } from '../../scanner/engine/result.ts';
import { assetId } from '../ids.ts';
import { diffFindings } from './diff-findings.ts';

const about = { rule: 'aws-s3-versioning', externalId: 'bucket', evidence: '' };
const PASS: ScannedFinding = { ...about, verdict: 'pass', exposure: 'none' };
const FAIL: ScannedFinding = { ...about, verdict: 'fail', exposure: 'none' };
const UNKNOWN: ScannedFinding = { ...about, verdict: 'unknown', gap: gapOf('odd', 'read') };

test.each([
  ['unknown over a pass', [PASS, UNKNOWN], { state: 'none', gap_cause: 'unexpected' }],
  ['a failure over unknown', [UNKNOWN, FAIL], { state: 'fail', gap_cause: null }],
])('an asset that is listed twice keeps %s, in either order', (_, both, after) => {
  const seen = new Map([[assetId('source', 'bucket'), { is: 'seen' as const }]]);
  for (const findings of [both, both.toReversed()]) {
    const nothing = { assets: [], hidden: [], dataTimes: [] };
    const result = {
      ...nothing,
      platform: 'AWS' as const,
      account: '1',
      rules: [about.rule],
      findings,
    };
    const scan = { sourceId: 'source', result, startedAt: 1, endedAt: 2 };
    expect(diffFindings([], seen, scan)).toMatchObject([{ after }]);
  }
});
