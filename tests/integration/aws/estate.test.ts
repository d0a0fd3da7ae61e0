import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { findingRows } from '../../../src/cli/output/scan-report.ts';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import type { ScannedFinding } from '../../../src/scanner/engine/result.ts';
import { type Call, CALLS, permissionOf } from '../../../src/scanner/platforms/aws/calls.ts';
import { withSession } from '../../../src/scanner/platforms/aws/connection.ts';
import { KINDS } from '../../../src/scanner/platforms/aws/kinds.ts';
import { parsePolicy } from '../../../src/scanner/platforms/aws/policy/document.ts';
import {
  coversAction,
  coversResource,
} from '../../../src/scanner/platforms/aws/policy/patterns.ts';
import { unprovenAccounts } from '../../../src/scanner/platforms/aws/policy/trust.ts';
import { fetchDocument } from '../../../src/scanner/platforms/aws/reads/iam-authorization.ts';
import { roleTemplate } from '../../../src/scanner/platforms/aws/role-template.ts';
import { RULES } from '../../../src/scanner/platforms/aws/rules/all.ts';
import { scanAws } from '../../../src/scanner/platforms/aws/scan.ts';
import { DAY, HOUR } from '../../../src/shared/domain/time.ts';
import type { Handler } from '../../support/aws-proxy.ts';
import { wrongRows } from '../../support/aws-verdicts.ts';
import { errorReply } from '../../support/aws-wire.ts';
import {
  ESTATE_REGIONS,
  MOTO_ACCOUNT,
  motoConnection,
  motoEnvironment,
} from '../../support/moto.ts';
import { REPOSITORY, titleWith } from '../../support/peers.ts';
import { type Account, HASTY, moto, startAccount, verdictsOf } from './account.ts';
import { RULES_BY_CALL } from './rules-by-call.ts';

describe.skipIf(moto.missing)(titleWith(moto, 'an AWS scan'), () => {
  let account: Account;
  beforeAll(async () => {
    account = await startAccount();
    return account.stop;
  });

  const assetOf = (id: string) =>
    account.baseline.assets.find(({ externalId }) => externalId === id)!;

  test('every verdict is right, and every rule gives one', () => {
    const { baseline, truth } = account;
    expect(truth.length).toBeGreaterThan(370);
    expect(wrongRows(truth, findingRows(baseline, RULES))).toEqual([]);
    expect(baseline.findings.filter(({ verdict }) => verdict === 'unknown')).toEqual([]);
    expect(sortedSet(baseline.findings.map(({ rule }) => rule))).toHaveLength(RULES.length);
    expect(
      verdictsOf(baseline, ['aws-access-analyzer', 'aws-iam-root-used']).map((verdict) =>
        verdict.split(':').at(-1),
      ),
    ).toEqual(['root/eu-west-1 fail', 'root/us-east-1 pass', 'root pass']);
  });

  test('rules on age fail once time has passed', async () => {
    const rules = ['aws-iam-key-rotation', 'aws-iam-key-unused', 'aws-iam-password-unused'];
    const later = await account.scan({ rules, now: account.now + 91 * DAY });
    expect(verdictsOf(later).filter((verdict) => verdict.includes('user/extra '))).toEqual(
      rules.map((rule) => `${rule} arn:aws:iam::${MOTO_ACCOUNT}:user/extra fail`),
    );
  });

  test('a second scan, an hour later, gives the same JSON', async () => {
    const scanMoto = async (now: number) =>
      JSON.stringify(await scanAws(motoConnection(account.server.endpoint), { now }, HASTY));
    expect(await scanMoto(account.now + HOUR)).toBe(await scanMoto(account.now));
  });

  test('the result is plain JSON, with no secret in it', () => {
    const json = JSON.stringify(account.baseline);
    expect(JSON.parse(json)).toEqual(account.baseline);
    expect(json).toContain('DB_PASSWORD');
    expect(json).not.toContain('planted-secret');
  });

  test('nothing is asked twice', () => {
    const asked = account.baselineRequests
      .filter(({ call }) => call !== 'iam:GenerateCredentialReport')
      .map((request) => JSON.stringify(request));
    expect(asked.filter((request, index) => asked.indexOf(request) !== index)).toEqual([]);
  });

  test('chosen rules and regions limit what is read', async () => {
    const { assets } = await account.scan(
      { rules: ['aws-s3-versioning', 'aws-ec2-sg-ssh'] },
      {},
      { regions: ['eu-west-1'] },
    );
    expect(sortedSet(assets.map(({ region }) => region!))).toEqual(['eu-west-1', 'global']);
    expect(sortedSet(account.proxy.requests.map(({ call }) => call))).toEqual([
      'ec2:DescribeRegions',
      'ec2:DescribeSecurityGroups',
      's3:GetBucketLocation',
      's3:GetBucketVersioning',
      's3:ListBuckets',
      'sts:GetCallerIdentity',
    ]);
  });

  test('with no regions chosen, every enabled one is scanned', async () => {
    const { assets } = await account.scan(
      { rules: ['aws-guardduty-enabled'] },
      {},
      { regions: [] },
    );
    const regions = assets.map(({ region }) => region);
    expect(regions).toEqual(expect.arrayContaining(['us-west-2', 'ap-south-1']));
    expect(regions).not.toContain('me-central-1');
    expect(regions).not.toContain('cn-north-1');
  });

  test('a live scan does without the credential report, and agrees with it', async () => {
    const rules = RULES.filter(({ needs }) => needs.includes('credentials')).map(
      ({ code }) => code,
    );
    expect(account.baseline.dataTimes).toMatchObject([{ label: 'IAM credential report' }]);
    expect(
      sortedSet(
        account.baseline.findings
          .filter((finding) => 'observedAt' in finding)
          .map(({ rule }) => rule),
      ),
    ).toEqual([...rules, 'aws-iam-root-used'].sort());
    const live = await account.scan(
      { rules, live: true },
      { 'iam:GenerateCredentialReport': 'deny' },
    );
    expect(verdictsOf(live)).toEqual(verdictsOf(account.baseline, rules));
    expect(live.dataTimes).toEqual([]);
  });

  describe('of one asset', () => {
    const made = new Set<string>();
    // moto answers with the error for a route table.
    const noSuchAcl: Record<string, Handler> = {
      'ec2:DescribeNetworkAcls': ({ call }) =>
        errorReply(call, 400, 'InvalidNetworkAclID.NotFound'),
    };

    test.each(RULES.map(({ code }) => code))(
      '%s agrees with the full scan, in 10 requests at most',
      async (rule) => {
        const findings = account.baseline.findings.filter((finding) => finding.rule === rule);
        const shapeOf = ({ verdict, externalId }: ScannedFinding) =>
          verdict + /:(user|group|role|cluster-snapshot)\b|-member$/.exec(externalId)?.[0];
        for (const finding of new Map(
          findings.map((finding) => [shapeOf(finding), finding]),
        ).values()) {
          const asset = assetOf(finding.externalId);
          const options = { rules: [rule], asset, live: true };
          const result = await account.scan(options);
          const calls = account.proxy.requests.map(({ call }) => call as Call);
          expect(result.findings).toMatchObject([
            { externalId: asset.externalId, verdict: finding.verdict, evidence: finding.evidence },
          ]);
          expect(result.assets).toEqual([{ ...asset, facts: expect.anything() }]);
          expect(asset.facts).toMatchObject(result.assets[0]!.facts);
          expect(calls.length).toBeLessThanOrEqual(10);

          for (const call of new Set(
            calls.filter(
              (name) => !made.has(name) && !(name in RULES_BY_CALL) && !name.startsWith('sts:'),
            ),
          )) {
            const denied = await account.scan(options, { [call]: 'deny' });
            expect(denied.findings).toMatchObject([
              {
                externalId: asset.externalId,
                verdict: 'unknown',
                gap: { permission: permissionOf(call) },
              },
            ]);
          }
          for (const call of calls) made.add(call);
        }
      },
    );

    // moto has no Config results; they have tests of their own.
    test.each(
      Object.keys(KINDS).filter((kind) => !KINDS[kind]?.isAccountLevel && kind !== 'config-result'),
    )('a deleted %s is absent', async (kind) => {
      const real = account.baseline.assets.findLast((asset) => asset.kind === kind)!;
      // The same ARN and name, but for their last character.
      const other = (text: string) => text.replace(/.$/, (last) => (last === '0' ? '1' : '0'));
      const resource =
        kind === 'secret' ? real.resource.replace('team/', 'gone/') : other(real.resource);
      const asset = {
        ...real,
        resource,
        externalId: real.externalId.replace(real.resource, resource),
        name: other(real.name),
      };
      for (const { code } of RULES.filter((rule) => rule.asset === kind)) {
        expect(
          await account.scan({ asset, rules: [code], live: true }, noSuchAcl),
          code,
        ).toMatchObject({ assets: [], findings: [], hidden: [] });
      }
    });
  });

  test('every call only reads, and the role template allows it', async () => {
    const template = JSON.parse(roleTemplate('arn:aws:iam::111122223333:root', 'external-1'));
    const { ManagedPolicyArns, AssumeRolePolicyDocument } =
      template.Resources.ParapetRole.Properties;
    expect(
      unprovenAccounts(parsePolicy(JSON.stringify(AssumeRolePolicyDocument)), MOTO_ACCOUNT),
    ).toEqual([]);
    const PolicyArn = ManagedPolicyArns[0]['Fn::Sub'].replace('${AWS::Partition}', 'aws');
    const audit = await withSession(motoConnection(account.server.endpoint), {}, async (aws) => {
      const { Policy } = await aws.global('iam:GetPolicy', { PolicyArn });
      return parsePolicy(await fetchDocument(aws, PolicyArn, Policy!.DefaultVersionId!));
    });
    const reads = CALLS.filter((call) => !call.startsWith('sts:'));
    expect(reads.filter((call) => !/:(Get|List|Describe)/.test(call))).toEqual([
      'iam:GenerateCredentialReport',
    ]);
    expect(
      reads.filter(
        (call) =>
          !audit.Statement.some(
            (statement) =>
              coversAction(statement, permissionOf(call)) && coversResource(statement, '*'),
          ),
      ),
    ).toEqual([]);
  });

  describe('from the command line', () => {
    function parapet(args: string, env = {}) {
      const command = [join(REPOSITORY, 'src/cli/index.ts'), ...args.split(' ')];
      return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
        const options = {
          env: { ...motoEnvironment(account.proxy.endpoint), ...env },
          maxBuffer: Infinity,
        };
        execFile(process.execPath, command, options, (error, stdout, stderr) =>
          resolve({ code: error?.code ?? 0, stdout, stderr }),
        );
      });
    }
    const SCAN = `scan aws --regions ${ESTATE_REGIONS.join()}`;
    beforeAll(() => account.proxy.reset());

    test('JSON comes whole through a pipe, as a role', async () => {
      const { code, stdout } = await parapet(
        `${SCAN} --format json --role-arn arn:aws:iam::${MOTO_ACCOUNT}:role/posture-audit --external-id estate-external-id`,
      );
      const output = JSON.parse(stdout);
      expect([code, output.platform, output.account]).toEqual([0, 'AWS', MOTO_ACCOUNT]);
      expect(stdout.length).toBeGreaterThan(2 * 65536);
      expect(wrongRows(account.truth, output.findings)).toEqual([]);
      expect(output.findings[0]).toMatchObject({
        priority: 1,
        verdict: 'fail',
        name: expect.any(String),
        evidence: expect.any(String),
      });
    });

    test('a hostile name stays text in CSV and in a table, and --fail-on sets the exit code', async () => {
      const sheet = await parapet(`${SCAN} --rules aws-ec2-public-ip --format csv --fail-on 2`);
      const [first] = parse(sheet.stdout, { columns: true });
      expect(sheet.code).toBe(0);
      expect(first).toMatchObject({ rule: 'aws-ec2-public-ip', priority: '3', verdict: 'fail' });
      expect(sheet.stdout).toContain(",'=1+1");
      const printed = await parapet(`${SCAN} --rules aws-ec2-public-ip --fail-on 3`);
      expect(printed).toMatchObject({
        code: 1,
        stderr: '',
        stdout: expect.stringContaining('=1+1\\u009bneglected'),
      });
    });

    test.each([
      ['scan aws --rules aws-nope', {}, 'no AWS rule named aws-nope'],
      ['scan aws --fail-on 4', {}, '1, 2, 3'],
      ['scan aws --external-id x1', {}, 'goes with --role-arn'],
      [
        'scan aws --regions us-east-9 --rules aws-iam-root-mfa',
        {},
        '"us-east-9" is not an AWS region.\nChoose from',
      ],
      [
        'scan aws',
        { AWS_ACCESS_KEY_ID: '', AWS_SECRET_ACCESS_KEY: '' },
        'No AWS credentials were found.\nSet AWS_ACCESS_KEY_ID',
      ],
    ])('%s exits with 2 and says why', async (args, env, message) => {
      expect(await parapet(args, env)).toEqual({
        code: 2,
        stdout: '',
        stderr: expect.stringContaining(message),
      });
    });

    test('the rules are listed', async () => {
      const rules = JSON.parse((await parapet('rules --format json')).stdout);
      expect(rules).toContainEqual({
        code: 'aws-s3-public-policy',
        platform: 'AWS',
        priority: 1,
        title: expect.any(String),
      });
      expect(rules.filter(({ platform }: any) => platform === 'AWS')).toHaveLength(71);
    });
  });
});
