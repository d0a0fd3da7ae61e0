import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { Unread } from '../../src/scanner/engine/read.ts';
import type { AwsFacts } from '../../src/scanner/platforms/aws/facts.ts';
import { deniedGap } from '../../src/scanner/platforms/aws/failures.ts';
import { parsePolicy } from '../../src/scanner/platforms/aws/policy/document.ts';
import { RULES } from '../../src/scanner/platforms/aws/rules/all.ts';
import { DAY } from '../../src/shared/domain/time.ts';
import type { Exposure, Verdict } from '../../src/shared/domain/verdict.ts';

const NOW = Date.parse('2026-06-15T12:00:00Z');
export const OWN_ACCOUNT = '111122223333';
export const BUCKET_ARN = 'arn:aws:s3:::reports';
export const UNREAD = new Unread(deniedGap('s3:GetBucketAcl'));
export const HOSTILE = `-a'b"c $(echo INJECTED >&2) \`echo INJECTED >&2\`;echo INJECTED >&2\necho INJECTED >&2 \${file("x")} %{if}`;

type TestFacts = { [Name in keyof AwsFacts]?: AwsFacts[Name] | Unread };

/** The verdict (`none` where the rule does not apply), the facts, and a part of the evidence. */
export type RuleCase = [
  verdict: Verdict | 'none',
  facts: TestFacts,
  evidence?: string,
  exposure?: Exposure,
];

export function policyOf(...Statement: object[]) {
  return parsePolicy(JSON.stringify({ Version: '2012-10-17', Statement }));
}

export function daysAgo(days: number) {
  return new Date(NOW - days * DAY).toISOString();
}

/** Runs a snippet in a real shell, with an `aws` that only prints its arguments. */
export function argumentsOf(snippet: string): string[] {
  const output = execFileSync(
    'sh',
    ['-c', `exec 2>&1; aws() { printf '%s\\0' "$@"; }\n${snippet}`],
    { encoding: 'utf8' },
  );
  return output.split('\0').slice(0, -1);
}

/** Tests a rule on each case, and its commands on a failing asset with a hostile name. */
export function testRule(code: string, cases: RuleCase[]) {
  const rule = RULES.find((candidate) => candidate.code === code)!;
  const asset = {
    externalId: BUCKET_ARN,
    resource: BUCKET_ARN,
    kind: rule.asset,
    name: 'reports',
    region: 'eu-west-1',
    createdAt: null,
  };

  describe(code, () => {
    test('has a passing and a failing case', () => {
      expect(cases.map(([verdict]) => verdict)).toEqual(expect.arrayContaining(['pass', 'fail']));
    });

    test.each(cases.map((row, index) => [index + 1, ...row] as const))(
      'case %i is %s',
      (...[, verdict, facts, evidence, exposure]) => {
        expect(Object.keys(facts).sort()).toEqual([...rule.needs, ...(rule.optional ?? [])].sort());
        const judgement = rule.judge(facts as AwsFacts, { asset, account: OWN_ACCOUNT, now: NOW });
        expect(judgement?.verdict ?? 'none').toBe(verdict);
        if (evidence)
          expect(judgement).toMatchObject({ evidence: expect.stringContaining(evidence) });
        if (exposure) expect(judgement).toMatchObject({ exposure });
      },
    );

    test.skipIf(process.platform === 'win32')('its commands keep a hostile name as text', () => {
      const [, facts] = cases.find(([verdict]) => verdict === 'fail')!;
      const hostile = {
        ...asset,
        name: HOSTILE,
        region: HOSTILE,
        resource: `${BUCKET_ARN}/${HOSTILE}`,
      };
      for (const stored of [facts, {}]) {
        for (const { tool, code } of rule.snippets({ ...hostile, facts: stored }, OWN_ACCOUNT)) {
          expect(code).not.toContain('undefined');
          if (tool === 'terraform') expect(code).not.toMatch(/(?<!\$)\$\{|(?<!%)%\{|^echo/m);
          else expect(argumentsOf(code).join(' ')).not.toMatch(/INJECTED\n/);
        }
      }
    });
  });
}
