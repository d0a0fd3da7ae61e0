import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import type { ConnectionProblem } from '../../../src/scanner/engine/connection-error.ts';
import {
  type AwsConnection,
  validateConnection,
} from '../../../src/scanner/platforms/aws/connection.ts';
import { aws } from '../../../src/scanner/platforms/aws/platform.ts';
import { listProfiles } from '../../../src/scanner/platforms/aws/profiles.ts';
import { HOUR, MINUTE } from '../../../src/shared/domain/time.ts';
import { startAwsProxy } from '../../support/aws-proxy.ts';
import { type AwsReply, errorReply, xmlReply } from '../../support/aws-wire.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { callerReply, queryReply, startStandIn } from './stand-in.ts';

const ROLE = { arn: 'arn:aws:iam::444455556666:role/team/ParapetAudit', externalId: 'external-1' };

beforeEach(() => {
  const home = mkdtempSync(join(tmpdir(), 'parapet-aws-'));
  const config = [
    '[profile company]',
    'sso_session = work',
    'sso_account_id = 111122223333',
    'sso_role_name = Audit',
    '[sso-session work]',
    'sso_start_url = https://example.com/start',
    'sso_region = us-east-1',
    '[profile empty]',
    'region = eu-west-1',
    '[profile gov]',
    'region = us-gov-east-1',
  ];
  writeFileSync(join(home, 'config'), config.join('\n'));
  writeFileSync(
    join(home, 'credentials'),
    '[gov]\naws_access_key_id = GOVKEY\naws_secret_access_key = testing\n',
  );
  for (const name of Object.keys(process.env))
    if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
  const own = {
    HOME: home,
    AWS_CONFIG_FILE: join(home, 'config'),
    AWS_SHARED_CREDENTIALS_FILE: join(home, 'credentials'),
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  for (const [name, value] of Object.entries(own)) vi.stubEnv(name, value);
  return () => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  };
});

async function expectRefusal(
  connection: AwsConnection,
  problem: ConnectionProblem,
  message: string,
  cure: string,
) {
  const refusal = {
    name: 'ConnectionError',
    problem,
    message: expect.stringContaining(message),
    cure: expect.stringContaining(cure),
  };
  await expect(validateConnection(connection)).rejects.toMatchObject(refusal);
  await expect(aws.scan(connection, { now: 0, rules: ['aws-ec2-sg-ssh'] })).rejects.toMatchObject(
    refusal,
  );
}

test.each<[Partial<AwsConnection>, ConnectionProblem, string, string]>([
  [
    { role: { arn: 'arn:aws:iam::111122223333:user/me' } },
    'role',
    'not the ARN of an IAM role',
    'looks like',
  ],
  [{ role: { ...ROLE, externalId: 'a b' } }, 'role', 'external id', '2 to 1,224'],
  [{ regions: ['example.com/'] }, 'region', 'not an AWS region', 'such as us-east-1'],
  [
    { regions: ['us-east-1', 'us-east-9'] },
    'region',
    '"us-east-9" is not an AWS region',
    'regions: us-east-1.',
  ],
  [{ regions: ['af-south-1'] }, 'region', 'af-south-1 is not enabled', 'enable it'],
  [{ endpoint: 'no address' }, 'unreachable', 'not an HTTP', 'AWS_ENDPOINT_URL'],
  [
    { access: { type: 'keys', accessKeyId: 'AKIA\nX', secretAccessKey: 'x' } },
    'credentials',
    'characters',
    'Copy it again',
  ],
  [{ access: { type: 'ambient' } }, 'credentials', 'No AWS credentials', 'AWS_ACCESS_KEY_ID'],
  [
    { access: { type: 'profile', profile: 'nope' } },
    'credentials',
    'no AWS profile named "nope"',
    'company, empty and gov',
  ],
  [
    { access: { type: 'profile', profile: 'empty' } },
    'credentials',
    'gave no credentials',
    '--profile empty',
  ],
  [
    { access: { type: 'profile', profile: 'company' } },
    'expired',
    'Identity Center',
    'aws sso login --profile company',
  ],
])('%j is refused with its cause and cure', async (changes, ...refusal) => {
  const { connection, requests } = await startStandIn();
  await expectRefusal({ ...connection, ...changes }, ...refusal);
  expect(requests.map(({ call }) => call)).not.toContain('ec2:DescribeSecurityGroups');
});

test.each<[string, ConnectionProblem, string, string]>([
  ['InvalidClientTokenId', 'credentials', 'does not recognise', 'access key is active'],
  ['SignatureDoesNotMatch', 'credentials', 'secret access key does not match', 'again'],
  ['ExpiredToken', 'expired', 'expired', 'new keys'],
])('STS answers %s', async (code, ...refusal) => {
  const { connection, faults } = await startStandIn();
  for (const call of ['sts:GetCallerIdentity', 'sts:AssumeRole'])
    faults.set(call, () => errorReply(call, 403, code));
  await expectRefusal(connection, ...refusal);
  await expectRefusal({ ...connection, role: ROLE }, ...refusal);
});

test('a wrong clock is corrected from the reply', async () => {
  const { connection, faults, requests } = await startStandIn();
  const refusal = errorReply('sts:GetCallerIdentity', 403, 'SignatureDoesNotMatch');
  const answers: AwsReply[] = [
    { ...refusal, headers: { date: new Date(Date.now() + HOUR).toUTCString() } },
    callerReply('arn:aws:iam::111122223333:root'),
  ];
  faults.set('sts:GetCallerIdentity', () => answers.shift());
  expect(await validateConnection(connection)).toMatchObject({ accountId: '111122223333' });
  expect(requests).toHaveLength(3);
});

test('a refused role names what to check', async () => {
  const { connection, faults } = await startStandIn();
  faults.set('sts:AssumeRole', 'deny');
  await expectRefusal({ ...connection, role: ROLE }, 'role', ROLE.arn, 'external id');
});

test('an endpoint that is down, or is not AWS, is named', async () => {
  const { connection, faults, endpoint } = await startStandIn();
  faults.set('sts:GetCallerIdentity', () => xmlReply('<html><body>Welcome</body></html>'));
  await expectRefusal(connection, 'unexpected', endpoint, 'AWS_ENDPOINT_URL');
  const down = await startAwsProxy(null);
  await down.stop();
  await expectRefusal(
    { ...connection, endpoint: down.endpoint },
    'unreachable',
    down.endpoint,
    'network',
  );
});

test('a role is assumed with the external id, and again when its session is about to end', async () => {
  const { connection, faults, requests } = await startStandIn();
  let sessions = 0;
  faults.set('sts:AssumeRole', () => {
    const ends = new Date(Date.now() + (++sessions === 1 ? MINUTE : HOUR)).toISOString();
    const credentials = `<AccessKeyId>SESSION${sessions}</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken><Expiration>${ends}</Expiration>`;
    return queryReply(
      'AssumeRole',
      `<Credentials>${credentials}</Credentials><AssumedRoleUser><Arn>arn:aws:sts::444455556666:assumed-role/ParapetAudit/parapet</Arn></AssumedRoleUser>`,
    );
  });
  expect(await validateConnection({ ...connection, role: ROLE })).toEqual({
    accountId: '444455556666',
    principalArn: ROLE.arn,
    regions: ['us-east-1'],
  });
  expect(requests.map(({ accessKeyId }) => accessKeyId)).toEqual([
    'testing',
    'testing',
    'SESSION2',
  ]);
  expect(requests[0]?.body).toContain('ExternalId=external-1');
});

test('a GovCloud profile is called in its partition, and its assets have that partition’s ARNs', async () => {
  const { connection, faults, requests } = await startStandIn();
  faults.set('sts:GetCallerIdentity', () =>
    callerReply('arn:aws-us-gov:iam::111122223333:user/auditor'),
  );
  faults.set('s3:ListBuckets', () =>
    xmlReply(
      '<ListAllMyBucketsResult><Buckets><Bucket><Name>b</Name><BucketRegion>us-gov-east-1</BucketRegion></Bucket></Buckets></ListAllMyBucketsResult>',
    ),
  );
  const { assets } = await aws.scan(
    { ...connection, access: { type: 'profile', profile: 'gov' } },
    { now: 0, rules: ['aws-s3-versioning'] },
  );
  expect(assets.map(({ resource }) => resource)).toEqual([
    'arn:aws-us-gov:iam::111122223333:root',
    'arn:aws-us-gov:s3:::b',
  ]);
  expect(requests.map(({ accessKeyId, region }) => `${accessKeyId} ${region}`)).toEqual([
    'GOVKEY us-gov-west-1',
    'GOVKEY us-gov-west-1',
    'GOVKEY us-gov-east-1',
  ]);
});

test('profiles are listed from both files', async () => {
  expect(await listProfiles()).toEqual([
    { name: 'company', isSso: true },
    { name: 'empty', isSso: false },
    { name: 'gov', isSso: false },
  ]);
});

test('the platform and the connection can be imported without loading the SDK', () => {
  const code = `await import('./platform.ts'); await import('./connection.ts');
    console.log(Object.keys(module.createRequire(import.meta.url).cache).filter((path) => /@aws-sdk|@smithy/.test(path)).length)`;
  const cwd = join(REPOSITORY, 'src/scanner/platforms/aws');
  expect(
    execFileSync(
      process.execPath,
      ['--input-type=module', '-e', `import module from 'node:module'; ${code}`],
      { cwd, encoding: 'utf8' },
    ),
  ).toBe('0\n');
});
