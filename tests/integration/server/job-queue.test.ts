import { expect, test } from 'vitest';
import { claimJob, finishJob, renewLease } from '../../../src/server/jobs/queue.ts';
import { runScanJob } from '../../../src/server/jobs/scan-job.ts';
import { startScan } from '../../../src/shared/contract/integrations.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addSource } from '../../support/server-scans.ts';
import { awsAccounts, NO_JOBS, startTestServer } from '../../support/server.ts';

onEachDatabase((newPlace) => {
  async function queued() {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS });
    const admin = await server.addUser();
    const account = { companyId: admin.companyId, id: (await addSource(server, admin)).id };
    await Promise.all([admin.call(startScan, account), admin.call(startScan, account)]);
    return {
      server,
      admin,
      claim: () => claimJob(server.services, admin.companyId, []),
    };
  }

  test('two requests make one job, and of several runners one gets it', async () => {
    const { claim } = await queued();
    expect((await Promise.all([claim(), claim(), claim()])).filter(Boolean)).toHaveLength(1);
  });

  test("a dead runner's job passes to another, and the first can no longer finish it", async () => {
    const { server, claim } = await queued();
    const first = (await claim())!;
    server.skip(server.services.leaseMs);
    const second = (await claim())!;
    expect(second.id).toBe(first.id);
    expect(await renewLease(first, server.services)).toBe(false);
    expect(await first.tenant.write((db) => finishJob(db, first))).toBe(false);
    expect(await second.tenant.write((db) => finishJob(db, second))).toBe(true);
  });

  test('a job that keeps killing its runner is given up, and says so', async () => {
    const { server, admin, claim } = await queued();
    for (let crash = 0; crash < 5; crash++)
      await claim().then(() => server.skip(server.services.leaseMs));
    await runScanJob((await claim())!, server.services, {
      signal: new AbortController().signal,
      onProgress() {},
    });
    expect(await awsAccounts(admin)).toMatchObject([
      { status: 'error', error: { message: 'The scan was interrupted 5 times in a row.' } },
    ]);
  });
});
