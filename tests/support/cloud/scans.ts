import { expect, onTestFinished } from 'vitest';
import type {
  AccountConnection,
  MultiAccountPlatform,
} from '../../../src/scanner/engine/multi-account.ts';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import type { ScanOptions } from '../../../src/scanner/engine/platform.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';

export const NOW = Date.parse('2026-06-15T12:00:00Z');

/** Scans of a stand-in, which is closed when the test ends. */
export function scansOf(
  platform: MultiAccountPlatform,
  standIn: { url: string; close: () => Promise<void> },
  account: string,
) {
  onTestFinished(standIn.close);
  const connection: AccountConnection = {
    account,
    token: async () => 'token',
    apiUrl: standIn.url,
    patience: { timeoutMs: 20_000, backoffMs: 1, giveUpMs: 20_000 },
  };
  const scan = (options: Partial<ScanOptions> = {}, changes: object = {}) =>
    platform.scan({ ...connection, ...changes }, { now: NOW, ...options });
  return { connection, scan };
}

export function rulesWith({ findings }: ScanResult, verdict: string) {
  return sortedSet(findings.filter((each) => each.verdict === verdict).map(({ rule }) => rule));
}

/** Each finding as "asset name: verdict". */
export function verdictsOf({ assets, findings }: ScanResult, code: string) {
  return findings
    .filter(({ rule }) => rule === code)
    .map(
      (each) =>
        `${assets.find((asset) => asset.externalId === each.externalId)!.name}: ${each.verdict}`,
    )
    .sort();
}

/** A change to a healthy account, the one verdict that follows, and part of its evidence and its fix. */
export type RuleCase<Account> = [
  rule: string,
  when: string,
  change: (account: Account) => unknown,
  verdict: 'pass' | 'fail' | 'unknown' | 'none',
  evidence?: string,
  fix?: string,
];

export function expectCase<Account>(
  platform: MultiAccountPlatform,
  result: ScanResult,
  [code, , , verdict, evidence = '', fix = '']: RuleCase<Account>,
) {
  if (verdict === 'none') return expect(result.findings).toEqual([]);
  expect(result.findings).toMatchObject([
    { rule: code, verdict, evidence: expect.stringContaining(evidence) },
  ]);
  if (verdict !== 'fail') return;
  const asset = result.assets.find(
    ({ externalId }) => externalId === result.findings[0]!.externalId,
  )!;
  const rule = platform.rules.find((each) => each.code === code)!;
  expect(rule.snippets(asset, result.account)).toEqual([
    { tool: 'cli', code: expect.stringContaining(fix) },
  ]);
}

/** With something unread, each verdict that is left is as before, and each that is lost is unknown. */
export function expectNothingLostSilently(result: ScanResult, whole: ScanResult) {
  const unknown = rulesWith(result, 'unknown');
  const line = ({ rule, externalId, verdict }: ScanResult['findings'][number]) =>
    `${rule} ${externalId} ${verdict}`;
  const sure = result.findings.filter(({ verdict }) => verdict !== 'unknown').map(line);
  expect(whole.findings.map(line)).toEqual(expect.arrayContaining(sure));
  expect(
    whole.findings.filter((each) => !sure.includes(line(each)) && !unknown.includes(each.rule)),
  ).toEqual([]);
}
