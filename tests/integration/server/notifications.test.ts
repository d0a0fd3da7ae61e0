import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { notify } from '../../../src/server/notifications/notify.ts';
import { logOut, unsubscribe } from '../../../src/shared/contract/auth.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { startScan } from '../../../src/shared/contract/integrations.ts';
import { setMemberRole } from '../../../src/shared/contract/members.ts';
import * as inbox from '../../../src/shared/contract/notifications.ts';
import { updateClient } from '../../../src/shared/contract/portfolio.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { mailpit, startMailpit } from '../../support/mailpit.ts';
import { titleWith } from '../../support/peers.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addProvider, becomeClient, inboxOf } from '../../support/server-providers.ts';
import { addSource, dumpCompany, PUBLIC_ACL, VERSIONING } from '../../support/server-scans.ts';
import {
  NO_JOBS,
  settledAccount,
  startTestServer,
  type TestOptions,
} from '../../support/server.ts';

const FAIL = { [PUBLIC_ACL]: 'fail' } as const;
const NEW_FINDING = 'NEW_FIX_IMMEDIATELY_FINDING';
const NOTHING_YET = { readCount: 0, pushedCount: 0 };

onEachDatabase((newPlace) => {
  async function setUp(options: TestOptions = { jobs: NO_JOBS }) {
    const server = await startTestServer(await newPlace(), options);
    const admin = await server.addUser();
    return { server, admin, source: await addSource(server, admin) };
  }

  test('one scan gives one notification, and only for new urgent failures', async () => {
    const { server, admin, source } = await setUp();
    const employee = await server.addUser({ companyId: admin.companyId, role: 'EMPLOYEE' });
    await source.store({ a: FAIL, b: FAIL, c: FAIL });
    await admin.call(acceptFindings, {
      filter: {
        integrationId: source.id,
        ruleCode: PUBLIC_ACL,
        search: ':::c',
        reason: 'A website.',
      },
    });
    await source.store({ a: { [PUBLIC_ACL]: 'unknown' }, b: FAIL, c: { [PUBLIC_ACL]: 'pass' } });
    await source.store({ a: FAIL, b: { ...FAIL, [VERSIONING]: 'fail' }, c: FAIL });
    expect(await inboxOf(admin)).toMatchObject([
      {
        notification: { message: '3 new findings to fix immediately in AWS account 123456789012.' },
        data: { oppo_id: (await source.opportunity())!.oppo_id },
      },
    ]);
    expect(await inboxOf(employee)).toEqual([]);
  });

  test('a waiting poll asks the database nothing, and wakes on news', async () => {
    const { server, admin, source } = await setUp();
    const reads = vi.spyOn(server.services.database, 'read');
    const polling = admin.call(inbox.pollNotifications, NOTHING_YET);
    // The session, then the inbox.
    await vi.waitFor(() => expect(reads).toHaveBeenCalledTimes(2), 10_000);
    await sleep(300);
    expect(reads).toHaveBeenCalledTimes(2);
    await source.store({ a: FAIL });
    expect(await polling).toMatchObject({
      hasChanged: true,
      newCount: 1,
      data: [{ status: 'NEW' }],
    });
  });

  test('a poll whose session ends while it waits gets nothing', async () => {
    const { server, admin } = await setUp();
    const listening = vi.spyOn(server.services.inbox, 'on');
    const polling = admin.refusal(inbox.pollNotifications, NOTHING_YET);
    await vi.waitFor(() => expect(listening).toHaveBeenCalled(), 10_000);
    await admin.call(logOut, {});
    expect((await polling).code).toBe('UNAUTHENTICATED');
  });

  test('a notification goes from NEW to PUSHED to READ, and never back', async () => {
    const { admin, source } = await setUp();
    await source.store({ a: FAIL });
    await source.store({ a: FAIL, b: FAIL });
    const notificationId = (await inboxOf(admin))[0]!.id;
    const after = async (change: object) => {
      await admin.call(inbox.markNotifications, change);
      const { newCount, pushedCount, readCount } = await admin.call(inbox.pollNotifications, {});
      return [newCount, pushedCount, readCount];
    };
    expect(await after({ notificationId, pushed: true })).toEqual([1, 1, 0]);
    expect(await after({ notificationId, read: true })).toEqual([1, 0, 1]);
    expect(await after({ notificationId, pushed: true })).toEqual([1, 0, 1]);
    expect(await after({ allRead: true, read: true })).toEqual([0, 0, 2]);
  });

  test("a client's alerts go to its analysts, or to all if it has none, less those who muted it", async () => {
    const { server, admin, source } = await setUp();
    const first = await addProvider(server);
    const second = await server.addUser({ companyId: first.companyId, role: 'ADMIN' });
    await becomeClient(admin, first);
    const buckets: Record<string, typeof FAIL> = {};
    const alerted = async () => {
      buckets[`bucket-${Object.keys(buckets).length}`] = FAIL;
      await source.store(buckets);
      return Promise.all(
        [first, second, admin].map(async (user) => (await inboxOf(user, NEW_FINDING)).length),
      );
    };
    const clientId = admin.companyId;
    expect(await alerted()).toEqual([1, 1, 1]);
    await first.call(updateClient, { clientId, analystIds: [second.userId] });
    expect(await alerted()).toEqual([1, 2, 2]);
    await second.call(updateClient, { clientId, isMuted: true });
    await admin.call(inbox.setNotificationPreferences, { byMail: true, mutedTypes: [NEW_FINDING] });
    expect(await alerted()).toEqual([1, 2, 2]);
    await first.call(setMemberRole, { userId: second.userId, role: 'EMPLOYEE' });
    expect(await alerted()).toEqual([2, 0, 2]);
  });

  test('an exemption warns once, a week before it expires', async () => {
    const { server, admin, source } = await setUp({});
    await source.store({ a: FAIL, b: FAIL });
    const expiresAt = new Date(server.services.now() + 30 * DAY).toISOString();
    await admin.call(acceptFindings, {
      filter: { integrationId: source.id, ruleCode: PUBLIC_ACL, reason: 'For now.' },
      expiresAt,
    });
    server.skip(23 * DAY);
    await vi.waitFor(
      async () => expect(await inboxOf(admin, 'EXEMPTION_EXPIRING')).toHaveLength(1),
      10_000,
    );
    server.skip(DAY);
    await server.services.jobs.stop();
    expect(await inboxOf(admin, 'EXEMPTION_EXPIRING')).toMatchObject([
      {
        notification: {
          message: `2 exemptions expire soon, the first on ${expiresAt.slice(0, 10)}.`,
        },
      },
    ]);
  });

  test('being offline is no news until it has lasted a day, and then it is told once', async () => {
    const { server, admin, source } = await setUp({});
    const failedScan = async () => {
      await admin.call(startScan, { companyId: admin.companyId, id: source.id });
      await settledAccount(admin);
      return (await inboxOf(admin, 'CONNECTION_BROKEN')).length;
    };
    expect(await failedScan()).toBe(0);
    server.skip(2 * DAY);
    expect([await failedScan(), await failedScan()]).toEqual([1, 1]);
  });

  test('a request for the report is answered once, for everyone who was asked', async () => {
    const { server, admin } = await setUp();
    const { companyId } = admin;
    const colleague = await server.addUser({ companyId, role: 'ADMIN' });
    const email = 'customer@example.com';
    const request = {
      type: 'TRUST_REPORT_SHARE_REQUEST_TO_OWNER',
      companyId,
      message: 'A request.',
      data: { email },
    } as const;
    await admin.tenant.write((_db, tx) => notify(tx, [admin.userId, colleague.userId], request));
    const notificationId = (await inboxOf(admin))[0]!.id;
    await admin.refusal(inbox.allowReportShare, { notificationId, email: 'other@example.com' });
    await admin.call(inbox.allowReportShare, { notificationId, email });
    const [theirs] = await inboxOf(colleague);
    expect(theirs!.data.accept).toBe(true);
    expect(
      (await colleague.refusal(inbox.rejectReportShare, { notificationId: theirs!.id })).code,
    ).toBe('CONFLICT');
    expect((await dumpCompany(admin)).trust_shares).toEqual([expect.stringContaining(email)]);
  });

  test.skipIf(mailpit.missing)(
    titleWith(mailpit, 'alerts are mailed until the link at the foot is followed'),
    async () => {
      const mail = await startMailpit();
      onTestFinished(() => mail.stop());
      const { server, admin, source } = await setUp({ jobs: NO_JOBS, env: mail.env });
      const colleague = await server.addUser({ companyId: admin.companyId, role: 'ADMIN' });
      await source.store({ a: FAIL });
      const { text } = await mail.next(admin.email, /1 new finding to fix immediately/);
      await server
        .client()
        .call(unsubscribe, { token: /unsubscribe\/success#token=(\S+)/.exec(text)![1]! });
      await source.store({ a: FAIL, b: FAIL, c: FAIL });
      await mail.next(colleague.email, /2 new findings/);
      await server.stop();
      expect(await mail.unreadSubjects(admin.email)).toEqual([]);
    },
  );
});
