import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { UserCredentials } from '../../../src/scanner/platforms/aws/facts.ts';
import { aws } from '../../../src/scanner/platforms/aws/platform.ts';
import { parseCredentialReport } from '../../../src/scanner/platforms/aws/reads/credential-report.ts';
import { isOlderThan } from '../../../src/scanner/platforms/aws/rules/iam/idleness.ts';
import type { Handler } from '../../support/aws-proxy.ts';
import { errorReply } from '../../support/aws-wire.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { queryReply, startStandIn } from './stand-in.ts';

const FOLDER = join(REPOSITORY, '../shared/samples/aws');
const RECORDED_AT = Date.parse('2016-11-25T20:27:00Z');
const text = (name: string) => readFileSync(join(FOLDER, name), 'utf8');

function xml(value: any): string {
  if (value.SummaryMap) {
    const entries = Object.entries(value.SummaryMap).map(([key, count]) =>
      xml({ entry: { key, value: count } }),
    );
    return `<SummaryMap>${entries.join('')}</SummaryMap>`;
  }
  return value instanceof Object
    ? Object.entries(value)
        .map(([name, inner]) => `<${name}>${xml(inner)}</${name}>`)
        .join('')
    : String(value);
}

/** The recordings are in the SDK's parsed form; this puts one back on the wire. */
function recorded(name: string): Handler {
  const {
    status_code: status,
    data: { ResponseMetadata: _metadata, ...data },
  } = JSON.parse(text(name));
  return ({ call }) =>
    data.Error
      ? errorReply(call, status, data.Error.Code)
      : queryReply(call.split(':')[1]!, xml(data));
}

async function scan(rules: string[], answers: Record<string, Handler>) {
  const { connection, faults } = await startStandIn();
  for (const [call, answer] of Object.entries(answers)) faults.set(call, answer);
  const { findings } = await aws.scan(connection, { now: RECORDED_AT, rules });
  return findings.map(({ verdict, evidence }) => `${verdict}: ${evidence}`);
}

describe.skipIf(!existsSync(FOLDER))(
  'replies recorded from AWS (skipped without the shared samples)',
  () => {
    test('the account summary', async () => {
      expect(
        await scan(['aws-iam-root-mfa'], {
          'iam:GetAccountSummary': recorded('account-summary.json'),
        }),
      ).toEqual(['pass: The root user has an MFA device.']);
    });

    test('a password policy, and the error for none', async () => {
      const rules = ['aws-iam-password-length', 'aws-iam-password-reuse'];
      expect(
        await scan(rules, { 'iam:GetAccountPasswordPolicy': recorded('password-policy.json') }),
      ).toEqual([
        'fail: The minimum password length is 10.',
        'fail: The policy remembers 0 earlier passwords.',
      ]);
      const none = expect.stringMatching(/^fail: The account has no password policy/);
      expect(
        await scan(rules, {
          'iam:GetAccountPasswordPolicy': recorded('error-no-password-policy.json'),
        }),
      ).toEqual([none, none]);
    });

    test('a report that is not there yet is asked for again', async () => {
      const report = queryReply(
        'GetCredentialReport',
        xml({
          Content: btoa(text('credential-report-b.csv')),
          GeneratedTime: '2016-11-25T14:30:00Z',
        }),
      );
      const answers = [recorded('error-report-not-present.json'), () => report];
      const verdicts = await scan(['aws-iam-root-used'], {
        'iam:GenerateCredentialReport': () =>
          queryReply('GenerateCredentialReport', '<State>COMPLETE</State>'),
        'iam:GetCredentialReport': (...request) => answers.shift()?.(...request),
      });
      expect(verdicts).toEqual(['fail: The root password was used on 2016-11-25.']);
    });

    function usersWhere(name: string, test: (credentials: UserCredentials) => unknown) {
      return [...parseCredentialReport(text(name), RECORDED_AT).users]
        .filter(([, { credentials }]) => test(credentials))
        .map(([user]) => user);
    }

    test('the users with no keys and a password unused for 30 days are those published', () => {
      const idle = usersWhere(
        'credential-report-a.csv',
        ({ keys, password }) =>
          keys.length === 0 && password?.usedOn && isOlderThan(30, password.usedOn, RECORDED_AT),
      );
      expect(idle).toEqual(['user02', 'user06', 'user15']);
    });

    test('the users with keys that were never used', () => {
      expect(
        usersWhere('credential-report-b.csv', ({ keys }) =>
          keys.some(({ usedOn }) => usedOn === null),
        ),
      ).toEqual(['user01', 'user02', 'user03', 'user04']);
    });
  },
);
