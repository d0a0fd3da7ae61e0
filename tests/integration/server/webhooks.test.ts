import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ConnectionError } from '../../../src/scanner/engine/connection-error.ts';
import type { DatabasePlace } from '../../../src/server/db/open.ts';
import { saveRows } from '../../../src/server/db/batches.ts';
import { announceAlerts, readKnownAlerts } from '../../../src/server/halcyon/store-alerts.ts';
import { storeFailure } from '../../../src/server/jobs/scan-job.ts';
import { requireSource } from '../../../src/server/sources/queries.ts';
import { deliverDueWebhooks, stopWebhooks } from '../../../src/server/webhooks/due.ts';
import { DELIVERIES_KEPT, newDelivery } from '../../../src/server/webhooks/queue.ts';
import { exportFindings } from '../../../src/shared/contract/exports.ts';
import { endManagement } from '../../../src/shared/contract/providers.ts';
import { addTarget } from '../../../src/shared/contract/sweeper.ts';
import {
  addWebhook,
  changeWebhook,
  deleteWebhook,
  listWebhookDeliveries,
  listWebhooks,
  MOST_WEBHOOKS,
  resendWebhookDelivery,
  testWebhook,
  WEBHOOK_EVENTS,
  type WebhookEvent,
} from '../../../src/shared/contract/webhooks.ts';
import { DAY, HOUR, MINUTE } from '../../../src/shared/domain/time.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addHalcyon } from '../../support/server-endpoints.ts';
import { addProvider, becomeClient } from '../../support/server-providers.ts';
import { addSource, arn, PUBLIC_ACL, VERSIONING } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, type TestOptions } from '../../support/server.ts';
import { startSite } from '../../support/sweeper/site.ts';
import { tempFolder } from '../../support/temp-folder.ts';
import { startReceiver } from '../../support/webhook-receiver.ts';

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 10_000, interval: 5 });

async function setUp(place: DatabasePlace, options: TestOptions = { jobs: NO_JOBS }) {
  const server = await startTestServer(place, options);
  const receiver = await startReceiver();
  onTestFinished(async () => {
    await stopWebhooks(server.services);
    receiver.close();
  });
  const admin = await server.addUser();
  const source = await addSource(server, admin);
  async function add(path: string, events: WebhookEvent[] = [...WEBHOOK_EVENTS]) {
    const made = await admin.call(addWebhook, {
      name: 'Hook',
      url: receiver.origin + path,
      events,
    });
    const deliveries = async () => (await admin.call(listWebhookDeliveries, { id: made.id })).data;
    /** Ticks, as the job runner does, until its newest delivery is like this. */
    const reaches = (state: object) =>
      eventually(async () => {
        await deliverDueWebhooks(server.services);
        expect((await deliveries())[0]).toMatchObject(state);
      });
    return { ...made, deliveries, reaches };
  }
  return { server, receiver, admin, source, add };
}

onEachDatabase((newPlace) => {
  test('each event arrives once across two servers, signed, past a receiver that hangs', async () => {
    const place = await newPlace();
    const { server, receiver, admin, source, add } = await setUp(place);
    const other = await startTestServer(place, { jobs: NO_JOBS });
    onTestFinished(() => stopWebhooks(other.services));
    receiver.answers['/hangs'] = () => undefined;
    await add('/hangs');
    const { secret, deliveries } = await add('/all?token=t0ken');
    const picky = await add('/picky', ['findings.fixed']);

    const many = Object.fromEntries(
      Array.from({ length: 25 }, (_, n) => [`bücket-${n}`, { [PUBLIC_ACL]: 'fail' as const }]),
    );
    await source.store({ ...many, slow: { [VERSIONING]: 'fail' } });
    // One that can no longer be read is not fixed.
    await source.store({
      ...many,
      'bücket-0': { [PUBLIC_ACL]: 'pass' },
      'bücket-1': { [PUBLIC_ACL]: 'unknown' },
      slow: { [VERSIONING]: 'fail' },
    });
    const denied = new ConnectionError('unexpected', 'It broke.', 'Mend it.');
    const rolledBack = admin.tenant.write(async (db, tx) => {
      await storeFailure(db, tx, source.id, denied);
      throw new Error('Changed its mind.');
    });
    await expect(rolledBack).rejects.toThrow('Changed its mind.');
    await admin.tenant.write((db, tx) => storeFailure(db, tx, source.id, denied));
    const halcyon = await addHalcyon(admin.tenant, ['laptop']);
    await admin.tenant.write(async (db, tx) => {
      const alerts = [...(await readKnownAlerts(db, halcyon.id)).values()];
      await announceAlerts(tx, await requireSource(db, halcyon.id), alerts);
    });

    await eventually(async () => {
      await Promise.all([server, other].map(({ services }) => deliverDueWebhooks(services)));
      const all = [...(await deliveries()), ...(await picky.deliveries())];
      expect(all.map(({ status }) => status)).toEqual(Array(5).fill('delivered'));
    });
    const got = receiver.at('/all?token=t0ken');
    const events = got.map(({ body, headers }) => new Webhook(secret).verify(body, headers) as any);
    const account = { integrationId: source.id, platform: 'AWS', id: '123456789012' };
    expect(events.toSorted((a, b) => a.type.localeCompare(b.type))).toMatchObject([
      { type: 'connection.broken', data: { account, message: 'It broke.', cure: 'Mend it.' } },
      {
        type: 'findings.fixed',
        data: { count: 1, findings: [{ resource: arn('bücket-0'), state: 'pass' }] },
      },
      {
        type: 'findings.urgent',
        data: {
          company: { id: admin.companyId },
          summary: '25 new findings to fix immediately in AWS account 123456789012.',
          count: 25,
          findings: Array(20).fill({ rule: PUBLIC_ACL, priority: 1, evidence: 'It is a fail.' }),
        },
      },
      { type: 'ransomware.alert', data: { count: 1, alerts: [{ device: 'laptop' }] } },
    ]);
    expect(() => new Webhook(picky.secret).verify(got[0]!.body, got[0]!.headers)).toThrow(
      'No matching signature',
    );
    expect(receiver.at('/picky').map(({ body }) => JSON.parse(body).type)).toEqual([
      'findings.fixed',
    ]);
    expect(receiver.at('/hangs').length).toBeGreaterThan(0);

    const stored = await admin.tenant.read((db) => db.selectFrom('webhooks').selectAll().execute());
    const audit = await admin.tenant.read((db) => db.selectFrom('audit_log').selectAll().execute());
    const shown = JSON.stringify([
      stored,
      audit,
      await admin.call(listWebhooks, {}),
      server.logged,
    ]);
    for (const hidden of [secret, 't0ken']) expect(shown).not.toContain(hidden);
  });

  test('a failing delivery backs off, is given up, can be resent, and is forgotten', async () => {
    const { server, receiver, admin, source, add } = await setUp(await newPlace());
    const hook = await add('/', ['findings.urgent']);
    receiver.answers['/'] = (response) => response.writeHead(429, { 'retry-after': 3600 }).end();
    await source.store({ open: { [PUBLIC_ACL]: 'fail' } });
    const waits = [];
    for (let attempts = 1; attempts < 8; attempts++) {
      await hook.reaches({ status: 'pending', attempts, nextAttemptAt: expect.any(String) });
      const wait = Date.parse((await hook.deliveries())[0]!.nextAttemptAt!) - server.services.now();
      waits.push(wait);
      receiver.answers['/'] = (response) => response.writeHead(503).end();
      server.skip(wait + 1);
    }
    const expected = [HOUR, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 16 * HOUR];
    expect(waits.map((wait, at) => Math.round(wait / expected[at]!))).toEqual(Array(7).fill(1));
    await hook.reaches({ status: 'failed', outcome: 'Answered 503 Service Unavailable.' });

    delete receiver.answers['/'];
    const { deliveryId } = (await hook.deliveries())[0]!;
    expect(await admin.call(resendWebhookDelivery, { id: hook.id, deliveryId })).toMatchObject({
      status: 'delivered',
      attempts: 9,
    });
    expect(receiver.at('/').map(({ headers }) => headers['webhook-id'])).toEqual(
      Array(9).fill(deliveryId),
    );

    // The computer is switched off before this one goes.
    await source.store({ other: { [PUBLIC_ACL]: 'fail' } });
    server.skip(4 * DAY);
    await hook.reaches({ status: 'failed', attempts: 0, outcome: expect.stringMatching(/3 days/) });
    server.skip(26 * DAY);
    await eventually(async () => {
      await deliverDueWebhooks(server.services);
      expect(await hook.deliveries()).toEqual([]);
    });
    expect(receiver.at('/')).toHaveLength(9);

    const full = Array.from({ length: DELIVERIES_KEPT }, (_, n) => ({
      ...newDelivery(hook.id, 'scan.finished', { summary: '' }, server.services.now() + n),
      ...(n === 5 && { status: 'delivered' as const }),
    }));
    await admin.tenant.write((db) => saveRows(db, 'webhook_deliveries', full));
    await source.store({ third: { [PUBLIC_ACL]: 'fail' } });
    const kept = await admin.tenant.read((db) =>
      db.selectFrom('webhook_deliveries').select('status').execute(),
    );
    expect(kept).toEqual(Array(DELIVERIES_KEPT).fill({ status: 'pending' }));
  });
});

test('a test says what went wrong, and only allowed companies and addresses get webhooks', async () => {
  const { server, receiver, admin, source, add } = await setUp({ dataDir: tempFolder() });
  const { id, deliveries } = await add('/', ['scan.finished']);
  const outcomes = [];
  for (const answer of [
    (response: any) => response.writeHead(302, { location: '/elsewhere' }).end(),
    (response: any) => response.destroy(),
    (response: any) => response.writeHead(200).write('never ends'),
  ]) {
    receiver.answers['/'] = answer;
    const { status, outcome } = await admin.call(testWebhook, { id });
    outcomes.push(`${status}: ${outcome}`);
  }
  expect(outcomes).toEqual([
    'failed: Answered 302 Found. Redirects are not followed.',
    'failed: The connection was closed without an answer.',
    'delivered: Answered 200 OK.',
  ]);
  expect(receiver.at('/elsewhere')).toEqual([]);

  await admin.call(changeWebhook, { id, name: 'Urgent', events: ['findings.urgent'] });
  const setSample = (is_sample: 0 | 1) =>
    server.services.database.write(null, (db) =>
      db.updateTable('companies').set({ is_sample }).execute(),
    );
  const input = { name: 'More', url: receiver.origin, events: ['scan.finished' as const] };
  await setSample(1);
  await source.store({ one: { [PUBLIC_ACL]: 'fail' } });
  expect((await admin.refusal(addWebhook, input)).message).toMatch(/sample company/);
  expect(await deliveries()).toHaveLength(3);
  await setSample(0);
  await source.store({ two: { [PUBLIC_ACL]: 'fail' } });
  expect(await deliveries()).toHaveLength(4);
  await admin.call(deleteWebhook, { id });

  for (const url of [
    'example.com/hook',
    'ftp://example.com',
    receiver.origin.replace('//', '//a:b@'),
  ]) {
    expect(await admin.refusal(addWebhook, { ...input, url })).toMatchObject({ field: 'url' });
  }
  const provider = await addProvider(server);
  const inviteId = await becomeClient(admin, provider);
  await server.client(provider.token, admin.companyId).call(addWebhook, input);
  for (let made = 1; made < MOST_WEBHOOKS; made++) await admin.call(addWebhook, input);
  expect((await admin.refusal(addWebhook, input)).message).toMatch(/at most 10/);
  await admin.call(endManagement, { inviteId });
  const left = (await admin.call(listWebhooks, {})).data;
  expect(left.map(({ provider }) => provider)).toEqual(Array(MOST_WEBHOOKS - 1).fill(null));

  const shared = await startTestServer(
    { dataDir: tempFolder() },
    { jobs: NO_JOBS, isShared: true },
  );
  expect(await (await shared.addUser()).refusal(addWebhook, input)).toMatchObject({
    message: "127.0.0.1 is on this server's private network.",
    field: 'url',
  });
});

test('the job runner tells of a finished scan, and stops without waiting for an answer', async () => {
  const { server, receiver, admin, add } = await setUp({ dataDir: tempFolder() }, {});
  receiver.answers['/hook'] = () => undefined;
  const { id } = await add('/hook', ['scan.finished']);
  const site = await startSite();
  onTestFinished(site.close);
  const target = { target: site.url, isOwned: true, allowsPrivate: true } as const;
  await admin.call(addTarget, { ...target, ports: [site.port] });
  await eventually(() => expect(receiver.at('/hook')).toHaveLength(1));
  const { content } = await admin.call(exportFindings, { format: 'json', area: 'web' });
  const { counts } = JSON.parse(Buffer.from(content).toString());
  expect(counts.failing).toBeGreaterThan(0);
  expect(JSON.parse(receiver.at('/hook')[0]!.body).data).toMatchObject({ counts });
  await server.services.jobs.stop();
  expect((await admin.call(listWebhookDeliveries, { id })).data).toMatchObject([
    { status: 'pending', outcome: 'Parapet stopped before an answer came.' },
  ]);
});
