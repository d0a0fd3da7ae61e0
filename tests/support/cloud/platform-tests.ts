import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { MultiAccountPlatform } from '../../../src/scanner/engine/multi-account.ts';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { REPOSITORY } from '../peers.ts';
import { NOW, type RuleCase, rulesWith } from './scans.ts';

const CATALOGUE = join(REPOSITORY, '../shared/rules.md');
const ODD_NAME = `it's $(echo ran) "x"`;

/** What holds for the rules and the sample of each cloud. */
export function testCatalogue<Account>(
  platform: MultiAccountPlatform,
  count: number,
  cases: RuleCase<Account>[],
) {
  const { rules, kinds } = platform;
  const sampleAt = async (days: number) =>
    (await platform.samples())[0]!.scan(NOW, { now: NOW - days * DAY });

  test(`there are ${count} rules, each with its own words and a failing case`, () => {
    for (const field of ['code', 'title', 'description', 'why', 'guide'] as const) {
      expect(new Set(rules.map((rule) => rule[field])).size).toBe(count);
    }
    expect(
      sortedSet(cases.filter((each) => each[3] === 'fail').map(([code]) => code)),
    ).toHaveLength(count);
    expect(sortedSet(rules.map(({ asset }) => asset))).toEqual(Object.keys(kinds).sort());
  });

  test.skipIf(!existsSync(CATALOGUE))(
    'codes, priorities and benchmarks are those of the shared catalogue',
    () => {
      const row = new RegExp(
        `^\\| (${platform.code.toLowerCase()}-\\S+) \\| (\\d) .*\\| (?:CIS \\S+ )?(.*) \\|$`,
        'gm',
      );
      expect(
        new Set(
          rules.map(({ code, priority, benchmarks }) => [
            code,
            `${priority}`,
            benchmarks.map((each) => each.split(': ')[1]).join(', '),
          ]),
        ),
      ).toEqual(
        new Set([...readFileSync(CATALOGUE, 'utf8').matchAll(row)].map((match) => match.slice(1))),
      );
    },
  );

  test('the sample has no gaps, uses every rule, and improves over its month', async () => {
    const [start, end] = [await sampleAt(30), await sampleAt(0)];
    expect([...rulesWith(start, 'unknown'), ...rulesWith(end, 'unknown')]).toEqual([]);
    expect(rulesWith(end, 'fail').length).toBeLessThan(rulesWith(start, 'fail').length);
    expect(sortedSet(end.findings.map(({ rule }) => rule))).toHaveLength(count);
    expect(JSON.parse(JSON.stringify(end))).toEqual(end);
  });

  test.skipIf(process.platform === 'win32')('a name stays text in every fix command', async () => {
    const { assets } = await sampleAt(30);
    const scripts = rules.flatMap((rule) => {
      const asset = assets.find(({ kind }) => kind === rule.asset)!;
      const odd = {
        ...asset,
        name: ODD_NAME,
        resource: asset.resource.replace(/[^/]+$/, () => ODD_NAME),
      };
      expect(() => rule.snippets({ ...odd, facts: {} }, ODD_NAME)).not.toThrow();
      return rule.snippets(odd, ODD_NAME).map(({ code }) => code.replaceAll(/> \w+\.json/g, ''));
    });
    const tools = ['az', 'gcloud', 'bq', 'jq'].map((tool) => `${tool}() { printf '%s\\n' "$@"; }`);
    const words = execFileSync('sh', ['-ec', [...tools, ...scripts].join('\n')], {
      encoding: 'utf8',
      env: { ...process.env, SERVICE_ACCOUNT: 'account', NEW_KEY_IN_USE: 'yes' },
    }).split('\n');
    const affected = words.filter(
      (word) => word.includes('ran') && word.includes('x') && !word.startsWith('--'),
    );
    expect(affected.length).toBeGreaterThan(count / 2);
    expect(affected.filter((word) => !word.includes(ODD_NAME))).toEqual([]);
  });
}
