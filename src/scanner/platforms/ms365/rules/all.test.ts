import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../../../shared/domain/time.ts';
import { sortedSet } from '../../../engine/order.ts';
import { MS365_PERMISSIONS } from '../connection.ts';
import { CALLS } from '../graph/calls.ts';
import { ms365 } from '../platform.ts';
import { SAMPLE } from '../sample.ts';

const CATALOGUE = join(import.meta.dirname, '../../../../../../shared/rules.md');
const LOADED_AT = Date.parse('2026-12-01T09:00:00Z');
const { rules, kinds } = ms365;

test('there are 30 rules, each with its own words and test cases', () => {
  for (const field of ['code', 'title', 'description', 'why', 'guide'] as const) {
    expect(new Set(rules.map((rule) => rule[field])).size).toBe(30);
  }
  const tests = globSync(join(import.meta.dirname, '*.test.ts')).map((path) =>
    readFileSync(path, 'utf8'),
  );
  expect(rules.filter(({ code }) => !tests.join().includes(`testRule('${code}'`))).toEqual([]);
  expect(sortedSet(rules.map(({ asset }) => asset))).toEqual(Object.keys(kinds).sort());
});

test.skipIf(!existsSync(CATALOGUE))(
  'codes, priorities and benchmarks are those of the shared catalogue',
  () => {
    const rows = readFileSync(CATALOGUE, 'utf8').matchAll(/^\| (m365-\S+) \| (\d) .*\| (.*) \|$/gm);
    expect(
      rules.map(({ code, priority, benchmarks }) => [
        code,
        `${priority}`,
        benchmarks.join('; ').replaceAll(/Microsoft 365 |CISA SCuBA: /g, ''),
      ]),
    ).toEqual([...rows].map((row) => row.slice(1)));
  },
);

test('the permissions asked for are those that the calls take', () => {
  expect(MS365_PERMISSIONS.map(({ name }) => name).sort()).toEqual(
    sortedSet(Object.values(CALLS).map(([, permission]) => permission)),
  );
});

test('the sample has no gaps, uses every rule, and improves over its month', async () => {
  const scanAt = (days: number) => SAMPLE.scan(LOADED_AT, { now: LOADED_AT - days * DAY });
  const [start, end] = await Promise.all([scanAt(30), scanAt(0)]);
  const count = ({ findings }: typeof end, verdict: string) =>
    findings.filter((finding) => finding.verdict === verdict).length;
  expect(count(start, 'unknown') + count(end, 'unknown')).toBe(0);
  expect(count(end, 'fail')).toBeLessThan(count(start, 'fail'));
  expect(sortedSet(end.findings.map(({ rule }) => rule))).toHaveLength(30);
  expect(JSON.parse(JSON.stringify(end))).toEqual(end);
});
