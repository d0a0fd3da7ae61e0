import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  CreateBucketCommand,
  DeleteBucketCommand,
  PutBucketAclCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import type { DatabasePlace } from '../../../src/server/db/open.ts';
import { createVault } from '../../../src/server/vault.ts';
import {
  connectAws,
  getAwsAccountId,
  getAwsSetup,
  getConfigStatus,
  validateAws,
} from '../../../src/shared/contract/aws.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { acceptFindings, listFindings, verifyFix } from '../../../src/shared/contract/findings.ts';
import {
  cancelScan,
  disconnectIntegration,
  getConnectionQuota,
  startScan,
  updateIntegration,
} from '../../../src/shared/contract/integrations.ts';
import { getRemediation } from '../../../src/shared/contract/remediation.ts';
import { DAY, MINUTE } from '../../../src/shared/domain/time.ts';
import { startAwsProxy, type AwsProxy } from '../../support/aws-proxy.ts';
import { ensureMoto, MOTO_ACCOUNT, startMoto, type Moto } from '../../support/moto.ts';
import { titleWith } from '../../support/peers.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { arn, dumpCompany, PUBLIC_ACL } from '../../support/server-scans.ts';
import {
  awsAccounts,
  NO_JOBS,
  settledAccount,
  startTestServer,
  withQuotas,
  type TestOptions,
} from '../../support/server.ts';

const SECRET_KEY = 'planted-secret-access-key';
const BY_KEYS = {
  access: { type: 'keys' as const, accessKeyId: 'testing', secretAccessKey: SECRET_KEY },
  detailed_value: { regions: ['us-east-1'] },
};

const peer = await ensureMoto();

describe.skipIf(peer.missing)(titleWith(peer, 'an AWS account'), () => {
  let moto: Moto;
  let proxy: AwsProxy;
  let s3: S3Client;
  beforeAll(async () => {
    moto = await startMoto();
    proxy = await startAwsProxy(moto.endpoint);
    const credentials = { accessKeyId: 'testing', secretAccessKey: 'testing' };
    s3 = new S3Client({
      endpoint: moto.endpoint,
      region: 'us-east-1',
      forcePathStyle: true,
      credentials,
    });
  });
  afterAll(() => Promise.all([proxy.stop(), moto.stop()]));
  beforeEach(async () => {
    proxy.reset();
    for (const Bucket of ['reports', 'site']) {
      await s3.send(new CreateBucketCommand({ Bucket }));
      await s3.send(new PutBucketAclCommand({ Bucket, ACL: 'public-read' }));
    }
  });
  const scansBegun = () => proxy.requests.filter(({ call }) => call === 's3:ListBuckets').length;

  onEachDatabase((newPlace) => {
    const start = (place: DatabasePlace, overrides: TestOptions = {}) =>
      startTestServer(place, { aws: proxy.endpoint, ...overrides });

    async function connected(overrides?: TestOptions) {
      const place = await newPlace();
      const server = await start(place, overrides);
      const admin = await server.addUser();
      const { id } = await admin.call(connectAws, BY_KEYS);
      await settledAccount(admin);
      const which = { ruleCode: PUBLIC_ACL, integrationId: id };
      const account = { companyId: admin.companyId, id };
      return {
        place,
        server,
        admin,
        which,
        account,
        totals: async () => (await admin.call(listFindings, which)).totals,
        rescan: () => admin.call(startScan, account).then(() => settledAccount(admin)),
      };
    }

    test("has Config's results read only while that is on", async () => {
      const { admin, which } = await connected();
      const asksConfig = () =>
        proxy.requests.some(({ call }) => call.startsWith('config:DescribeCompliance'));
      expect(asksConfig()).toBe(false);
      // moto lacks this call, which must come out as a named error and not as "no rules".
      const status = await admin.refusal(getConfigStatus, { integrationId: which.integrationId });
      expect(status.message).toContain('config:DescribeComplianceByConfigRule');
      proxy.reset();
      await admin.call(connectAws, {
        accountId: MOTO_ACCOUNT,
        keepAccess: true,
        config_sync_enabled: true,
      });
      expect((await settledAccount(admin)).config_sync_enabled).toBe(true);
      expect(asksConfig()).toBe(true);
    });

    test('is scanned on connecting, rescanned without change, fixed, verified and disconnected', async () => {
      const { place, server, admin, which, account, totals, rescan } = await connected();
      expect(await totals()).toMatchObject({ nonCompliant: 2, notChecked: 0 });
      const { sources, summaries: _, audit_log: __, ...before } = await dumpCompany(admin);
      await rescan();
      expect(await dumpCompany(admin)).toMatchObject(before);

      const { fixes } = await admin.call(getRemediation, { ...which, externalId: arn('reports') });
      expect(fixes).toMatchObject([{ name: 'reports' }]);
      expect(fixes[0]!.snippets[0]!.code).toContain('reports');
      const verify = (bucket?: string) =>
        admin.call(verifyFix, { ...which, externalId: bucket && arn(bucket) });
      expect(await verify('reports')).toMatchObject({ verdict: 'fail', closed: 0 });

      await s3.send(new PutBucketAclCommand({ Bucket: 'reports', ACL: 'private' }));
      proxy.reset();
      expect(await verify('reports')).toMatchObject({ verdict: 'pass', closed: 1 });
      expect(proxy.requests.length).toBeLessThanOrEqual(10);
      expect(await totals()).toMatchObject({ nonCompliant: 1, compliant: 1 });
      await admin.call(acceptFindings, { filter: { ...which, reason: 'A website.' } });
      expect(await verify()).toMatchObject({
        verdict: 'pass',
        message: 'Every asset is compliant or exempted.',
      });
      await s3.send(new DeleteBucketCommand({ Bucket: 'site' }));
      expect(await verify('site')).toMatchObject({ verdict: 'gone', closed: 1 });

      const files = readdirSync(place.dataDir).filter((name) => name.endsWith('-wal'));
      const everywhere = [
        sources,
        server.logged,
        await awsAccounts(admin),
        files.map((name) => readFileSync(join(place.dataDir, name), 'latin1')),
      ];
      expect(JSON.stringify(everywhere).includes(SECRET_KEY)).toBe(false);
      await admin.call(disconnectIntegration, account);
      const { audit_log, summaries, ...left } = await dumpCompany(admin);
      expect(Object.values(left).flat()).toEqual([]);
      expect(summaries!.join()).not.toContain(PUBLIC_ACL);
      expect(audit_log!.join()).toContain(`Disconnected AWS account ${MOTO_ACCOUNT}.`);
    });

    test('keeps its open findings through a denied read, a denied listing and a lost connection', async () => {
      const { server, admin, which, totals, rescan } = await connected();
      await s3.send(new PutBucketAclCommand({ Bucket: 'reports', ACL: 'private' }));
      proxy.faults.set('s3:GetBucketAcl', 'deny');
      const { verdict, message } = await admin.call(verifyFix, {
        ...which,
        externalId: arn('reports'),
      });
      expect([verdict, message]).toEqual(['unknown', expect.stringContaining('s3:GetBucketAcl')]);

      proxy.reset();
      proxy.faults.set('s3:ListBuckets', 'deny');
      expect((await rescan()).gaps.map(({ permission }) => permission)).toContain(
        's3:ListAllMyBuckets',
      );
      // The two buckets, and the account for those that may be unlisted.
      expect(await totals()).toMatchObject({ nonCompliant: 2, compliant: 0, notChecked: 3 });

      proxy.reset();
      proxy.faults.set('sts:GetCallerIdentity', 'cut');
      const offline = await rescan();
      expect(offline).toMatchObject({
        status: 'error',
        online: false,
        error: { needsReconnect: false },
      });
      expect((await admin.call(getDashboard, {})).coverage.read).toBe(0);
      expect(await totals()).toMatchObject({ nonCompliant: 2 });

      proxy.reset();
      server.skip(5 * MINUTE);
      await vi.waitFor(
        async () => expect(await awsAccounts(admin)).toMatchObject([{ error: null }]),
        60_000,
      );
      expect(await totals()).toMatchObject({ nonCompliant: 1, compliant: 1, notChecked: 0 });
    });

    test('runs a week of missed schedules once, and none when it has no schedule', async () => {
      const { server, admin, account } = await connected();
      proxy.reset();
      server.skip(7 * DAY);
      await vi.waitFor(() => expect(scansBegun()).toBe(1), 30_000);
      const { nextScanAt } = await settledAccount(admin);
      expect(Date.parse(nextScanAt!) - server.services.now()).toBeGreaterThan(DAY - 5 * MINUTE);

      expect(await admin.call(updateIntegration, { ...account, scanEveryHours: 0 })).toMatchObject({
        nextScanAt: null,
      });
      server.skip(7 * DAY);
      await server.services.jobs.stop();
      expect([scansBegun(), (await dumpCompany(admin)).jobs]).toEqual([1, []]);
    });

    test('shows progress by service, stores nothing of a cancelled scan, and resumes after a restart', async () => {
      const place = await newPlace();
      const server = await start(place);
      const admin = await server.addUser();
      proxy.faults.set('s3:GetBucketAcl', 'stall');
      const account = {
        companyId: admin.companyId,
        id: (await admin.call(connectAws, BY_KEYS)).id,
      };
      const untilStalled = () =>
        vi.waitFor(async () => {
          const [{ status, progress }] = (await awsAccounts(admin)) as [any];
          const s3Progress = progress.find(({ service }: any) => service === 'S3');
          expect([status, s3Progress.done > 0, s3Progress.done < s3Progress.total]).toEqual([
            'scanning',
            true,
            true,
          ]);
        }, 30_000);
      await untilStalled();
      expect(await admin.call(cancelScan, account)).toMatchObject({
        status: 'never_scanned',
        progress: [],
      });

      await admin.call(startScan, account);
      await untilStalled();
      expect((await dumpCompany(admin)).findings).toEqual([]);
      await server.stop();
      proxy.reset();
      const again = { ...(await start(place)).client(admin.token), companyId: admin.companyId };
      expect((await settledAccount(again)).lastScanAt).not.toBeNull();
    });

    test('asks to be reconnected when the vault key is lost, and keeps its findings', async () => {
      const { place, server, admin, account, which } = await connected();
      await server.stop();
      const restarted = await start(place, {
        vault: createVault(randomBytes(32)),
        env: withQuotas({ connections: 1 }),
      });
      const again = { ...restarted.client(admin.token), companyId: admin.companyId };
      await again.call(startScan, account);
      expect((await settledAccount(again)).error).toMatchObject({ needsReconnect: true });
      expect((await again.call(listFindings, which)).totals.nonCompliant).toBe(2);
      expect((await again.call(connectAws, BY_KEYS)).id).toBe(account.id);
      expect((await settledAccount(again)).error).toBeNull();
    });

    test('takes the role payload, profiles and ambient credentials from the local owner only', async () => {
      const place = await newPlace();
      const server = await start(place, { jobs: NO_JOBS });
      writeFileSync(
        join(place.dataDir, 'aws-credentials'),
        '[audit]\naws_access_key_id=testing\naws_secret_access_key=testing\n',
      );
      const [owner, other] = [await server.addUser(), await server.addUser()];
      const userArn = `arn:aws:iam::${MOTO_ACCOUNT}:role/posture-audit`;
      const byRole = {
        accountId: MOTO_ACCOUNT,
        userArn,
        detailed_value: { user_arn: userArn, regions: ['us-east-1'] },
      };
      const byProfile = { access: { type: 'profile', profile: 'audit' } } as const;

      const { externalId, profiles } = await owner.call(getAwsSetup, {});
      expect(profiles).toEqual([{ name: 'audit', isSso: false }]);
      expect((await owner.call(validateAws, byProfile)).accountId).toBe(MOTO_ACCOUNT);
      expect((await owner.call(connectAws, byRole)).access).toMatchObject({
        type: 'ambient',
        roleArn: userArn,
        externalId,
      });
      expect(proxy.requests.find(({ call }) => call === 'sts:AssumeRole')!.body).toContain(
        externalId,
      );
      const moved = {
        accountId: MOTO_ACCOUNT,
        keepAccess: true,
        detailed_value: { regions: ['EU-west-1'] },
      };
      expect(await owner.call(connectAws, moved)).toMatchObject({
        regions: ['eu-west-1'],
        access: { roleArn: userArn },
      });

      proxy.reset();
      const colleague = await server.addUser({ companyId: owner.companyId, role: 'ADMIN' });
      expect(await other.call(getAwsSetup, {})).toMatchObject({
        mayUseLocalCredentials: false,
        profiles: [],
      });
      const refusals = [
        await other.refusal(connectAws, byRole),
        await other.refusal(validateAws, byProfile),
        await other.refusal(getAwsAccountId, {}),
        await colleague.refusal(connectAws, moved),
      ];
      expect(refusals.map(({ code }) => code)).toEqual(Array(4).fill('FORBIDDEN'));
      expect(proxy.requests).toEqual([]);
    });

    test('is not saved past the quota, for the wrong account, or with an unknown region', async () => {
      const admin = await (
        await start(await newPlace(), { env: withQuotas({ connections: 0 }) })
      ).addUser();
      const quota = await admin.call(getConnectionQuota, {
        companyId: admin.companyId,
        platform: 'AWS',
      });
      expect(quota.hasConnectionQuota).toBe(false);
      expect((await admin.refusal(connectAws, BY_KEYS)).code).toBe('INTEGRATION_EXCEED');
      expect(
        (await admin.refusal(connectAws, { ...BY_KEYS, accountId: '210987654321' })).message,
      ).toContain(MOTO_ACCOUNT);
      expect(
        await admin.refusal(connectAws, { ...BY_KEYS, detailed_value: { regions: ['eu-wset-1'] } }),
      ).toMatchObject({
        message: expect.stringContaining('eu-wset-1'),
        cure: expect.any(String),
      });
      expect(await awsAccounts(admin)).toEqual([]);
    });
  });
});
