import { CloudTrail } from '@aws-sdk/client-cloudtrail';
import { IAM } from '@aws-sdk/client-iam';
import { KMS } from '@aws-sdk/client-kms';
import { S3 } from '@aws-sdk/client-s3';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { findingRows } from '../../../src/cli/output/scan-report.ts';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import type { ScanOptions } from '../../../src/scanner/engine/platform.ts';
import {
  type AwsConnection,
  validateConnection,
  withSession,
} from '../../../src/scanner/platforms/aws/connection.ts';
import { aws } from '../../../src/scanner/platforms/aws/platform.ts';
import { RULES } from '../../../src/scanner/platforms/aws/rules/all.ts';
import { type AwsProxy, startAwsProxy } from '../../support/aws-proxy.ts';
import { wrongRows } from '../../support/aws-verdicts.ts';
import type { AwsReply } from '../../support/aws-wire.ts';
import {
  ESTATE_REGIONS,
  type Moto,
  MOTO_ACCOUNT,
  motoConnection,
  seedEstate,
  startMoto,
  type TruthRow,
} from '../../support/moto.ts';
import { titleWith } from '../../support/peers.ts';
import { moto, verdictsOf } from './account.ts';

describe.skipIf(moto.missing)(titleWith(moto, 'another estate, as it changes'), () => {
  let server: Moto;
  let proxy: AwsProxy;
  let truth: TruthRow[];
  beforeAll(async () => {
    server = await startMoto();
    proxy = await startAwsProxy(server.endpoint);
    truth = await seedEstate(server.endpoint, { seed: 2 });
    return () => Promise.all([proxy.stop(), server.stop()]);
  });
  beforeEach(() => proxy.reset());

  const settings = (region = 'us-east-1') => ({
    region,
    endpoint: server.endpoint,
    forcePathStyle: true,
    credentials: { accessKeyId: 'testing', secretAccessKey: 'testing' },
  });
  const scan = (rules: string[], options: Partial<ScanOptions> = {}) =>
    aws.scan(motoConnection(proxy.endpoint), { now: Date.now(), rules, ...options });

  test('every verdict is right', async () => {
    expect(truth).toHaveLength(301);
    expect(
      wrongRows(truth, findingRows(await scan(sortedSet(truth.map(({ rule }) => rule))), RULES)),
    ).toEqual([]);
  });

  test('a fix shows when its bucket is rechecked', async () => {
    const rules = ['aws-s3-public-policy'];
    const { assets, findings } = await scan(rules);
    const asset = assets.find(
      ({ externalId }) =>
        externalId === findings.find(({ verdict }) => verdict === 'fail')?.externalId,
    )!;
    await new S3(settings()).putPublicAccessBlock({
      Bucket: asset.name,
      PublicAccessBlockConfiguration: { RestrictPublicBuckets: true },
    });
    expect((await scan(rules, { asset, live: true })).findings).toMatchObject([
      { verdict: 'pass' },
    ]);
  });

  test('a logging multi-region trail covers a region whose own trail is stopped', async () => {
    const trails = new CloudTrail(settings());
    const [{ Name, TrailARN } = {}] = (await trails.describeTrails({})).trailList ?? [];
    await trails.updateTrail({ Name, IsMultiRegionTrail: true });
    const { findings } = await scan(['aws-cloudtrail-enabled']);
    expect(findings).toMatchObject([{ verdict: 'pass' }, { verdict: 'pass' }]);
    expect(proxy.requests.filter(({ call }) => call === 'cloudtrail:GetTrailStatus')).toMatchObject(
      [{ region: 'us-east-1', body: expect.stringContaining(TrailARN!) }],
    );
  });

  test('a key is told by its alias, in a scan and when it is rechecked', async () => {
    const kms = new KMS(settings());
    const { KeyId, Arn } = (await kms.createKey({})).KeyMetadata!;
    await kms.createAlias({ AliasName: 'alias/payments', TargetKeyId: KeyId });
    const { assets, findings } = await scan(['aws-kms-rotation']);
    const asset = assets.find(({ externalId }) => externalId === Arn);
    const told = {
      externalId: Arn,
      evidence: 'Automatic rotation is off. The key is alias/payments.',
    };
    expect(findings.filter((each) => JSON.stringify(each).includes('alias/'))).toMatchObject([
      told,
    ]);
    expect((await scan(['aws-kms-rotation'], { asset })).findings).toMatchObject([told]);
  });

  test('a key that AWS manages gives no finding', async () => {
    proxy.faults.set('kms:DescribeKey', async (_, upstream) => {
      const reply = await upstream();
      return { ...reply, body: reply.body.replace('"CUSTOMER"', '"AWS"') };
    });
    const { assets, findings } = await scan(['aws-kms-rotation', 'aws-kms-public']);
    expect(assets.map(({ kind }) => kind)).toContain('kms-key');
    expect(findings).toEqual([]);
  });

  test('the fixed date that moto gives its credential report is not believed', async () => {
    const { dataTimes, findings } = await scan(['aws-iam-user-mfa']);
    expect(dataTimes).toEqual([]);
    expect(findings[0]).not.toHaveProperty('observedAt');
  });

  test('a user who is newer than the credential report is read live', async () => {
    let report: Promise<AwsReply> | undefined;
    proxy.faults.set('iam:GetCredentialReport', (_, upstream) => (report ??= upstream()));
    await scan(['aws-iam-user-mfa']);
    const iam = new IAM(settings());
    await iam.createUser({ UserName: 'newcomer' });
    await iam.createLoginProfile({ UserName: 'newcomer', Password: 'Example-password-1' });
    expect(verdictsOf(await scan(['aws-iam-user-mfa']))).toContain(
      `aws-iam-user-mfa arn:aws:iam::${MOTO_ACCOUNT}:user/newcomer fail`,
    );
  });

  test('a user with many AWS managed policies is rechecked in 10 requests at most', async () => {
    const iam = new IAM(settings());
    await iam.createUser({ UserName: 'collector' });
    for (const name of [
      'ReadOnlyAccess',
      'SecurityAudit',
      'PowerUserAccess',
      'AmazonS3FullAccess',
      'AdministratorAccess',
    ]) {
      await iam.attachUserPolicy({
        UserName: 'collector',
        PolicyArn: `arn:aws:iam::aws:policy/${name}`,
      });
    }
    const rules = ['aws-iam-user-admin'];
    const asset = (await scan(rules)).assets.find(({ name }) => name === 'collector');
    proxy.reset();
    expect((await scan(rules, { asset })).findings).toMatchObject([
      { evidence: 'Is an administrator through the attached policy AdministratorAccess.' },
    ]);
    expect(proxy.requests.length).toBeLessThanOrEqual(10);
  });

  test('of 120 roles, the one on the second page that trusts everyone fails', async () => {
    const iam = new IAM(settings());
    const { Roles = [] } = await iam.listRoles({});
    for (const { RoleName } of Roles.filter((role) => role.RoleName !== 'posture-audit'))
      await iam.deleteRole({ RoleName });
    for (let index = 1; index < 120; index += 1) {
      const Principal = index === 119 ? { AWS: '*' } : { Service: 'ec2.amazonaws.com' };
      const AssumeRolePolicyDocument = JSON.stringify({
        Statement: [{ Effect: 'Allow', Principal, Action: 'sts:AssumeRole' }],
      });
      await iam.createRole({ RoleName: `role-${index}`, AssumeRolePolicyDocument });
    }
    proxy.faults.set('iam:ListRoles', ({ body }, upstream) =>
      upstream({ body: body.replace('MaxItems=1000', 'MaxItems=100') }),
    );
    const verdicts = verdictsOf(await scan(['aws-iam-role-trust-public']));
    expect(proxy.requests.filter(({ call }) => call === 'iam:ListRoles')).toHaveLength(2);
    expect(verdicts).toHaveLength(120);
    expect(verdicts.filter((verdict) => !verdict.endsWith('pass'))).toEqual([
      expect.stringContaining('role-119 fail'),
    ]);
  });

  test('a trust policy is given the role behind a session, path included, or else the account', async () => {
    const iam = new IAM(settings());
    const { Role } = await iam.createRole({
      RoleName: 'AWSReservedSSO_Audit_1',
      Path: '/aws-reserved/sso.amazonaws.com/',
      AssumeRolePolicyDocument: '{}',
    });
    const session = await withSession(motoConnection(server.endpoint), {}, (sts) =>
      sts.global('sts:AssumeRole', { RoleArn: Role?.Arn, RoleSessionName: 'someone' }),
    );
    const { AccessKeyId = '', SecretAccessKey = '', SessionToken } = session.Credentials ?? {};
    const connection: AwsConnection = {
      access: {
        type: 'keys',
        accessKeyId: AccessKeyId,
        secretAccessKey: SecretAccessKey,
        sessionToken: SessionToken,
      },
      regions: [],
      endpoint: proxy.endpoint,
    };
    expect(await validateConnection(connection)).toEqual({
      accountId: MOTO_ACCOUNT,
      principalArn: Role?.Arn,
      regions: expect.arrayContaining(ESTATE_REGIONS),
    });
    proxy.faults.set('iam:GetRole', 'deny').set('ec2:DescribeRegions', 'deny');
    expect(await validateConnection(connection)).toMatchObject({
      principalArn: `arn:aws:iam::${MOTO_ACCOUNT}:root`,
      regions: [],
    });
  });
});
