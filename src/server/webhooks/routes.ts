import {
  addWebhook,
  changeWebhook,
  deleteWebhook,
  DELIVERIES_SHOWN,
  listWebhookDeliveries,
  listWebhooks,
  MOST_WEBHOOKS,
  resendWebhookDelivery,
  TEST_EVENT,
  testWebhook,
  WEBHOOK_EVENTS,
  type WebhookEvent,
} from '../../shared/contract/webhooks.ts';
import { AppError } from '../app-error.ts';
import type { CompanyTransaction } from '../db/tenant.ts';
import { handle, type Handler } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { attempt, claimOf } from './attempt.ts';
import { eventsColumn, targetColumn } from './columns.ts';
import { describeDelivery, readDeliveries, readWebhooks, requireWebhook } from './queries.ts';
import { addDelivery, newDelivery } from './queue.ts';
import { newSigningSecret } from './signature.ts';

function inOrder(events: readonly WebhookEvent[]): WebhookEvent[] {
  return WEBHOOK_EVENTS.filter((event) => events.includes(event));
}

async function linkIdOf(tx: CompanyTransaction, providerId: string): Promise<string> {
  const link = await tx.server
    .selectFrom('provider_links')
    .select('id')
    .where('provider_id', '=', providerId)
    .where('client_id', '=', tx.companyId)
    .where('status', '=', 'accepted')
    .executeTakeFirstOrThrow(() => new AppError('FORBIDDEN', 'You no longer manage this company.'));
  return link.id;
}

const list = handle(listWebhooks, async (_, { tenant }) => ({
  data: await tenant.read(readWebhooks),
}));

const add = handle(addWebhook, async ({ name, url, events }, context) => {
  const { tenant, services, company, audit } = context;
  await services.outbound.requireAllowed(url).catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
    throw new AppError(error.code, error.message, { ...error.details, field: 'url' });
  });
  const [id, signingSecret, { origin }] = [newId(), newSigningSecret(), new URL(url)];
  await tenant.write(async (db, tx) => {
    if ((await db.selectFrom('webhooks').select('id').execute()).length >= MOST_WEBHOOKS) {
      throw new AppError('CONFLICT', `A company may have at most ${MOST_WEBHOOKS} webhooks.`, {
        cure: 'Delete one first.',
      });
    }
    await db
      .insertInto('webhooks')
      .values({
        id,
        name,
        origin,
        events: eventsColumn.write(inOrder(events)),
        secret: services.vault.seal(targetColumn.write({ url, signingSecret }), id),
        link_id: company.managedBy && (await linkIdOf(tx, company.managedBy.id)),
        provider_name: company.managedBy?.name ?? null,
        created_at: tx.now,
      })
      .execute();
    await audit(tx, 'Added a webhook', `${name}, to ${origin}: ${inOrder(events).join(', ')}`);
  });
  return { id, secret: signingSecret };
});

const change = handle(changeWebhook, ({ id, name, events }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { origin } = await requireWebhook(db, id);
    await db
      .updateTable('webhooks')
      .set({ name, events: eventsColumn.write(inOrder(events)) })
      .where('id', '=', id)
      .execute();
    await audit(tx, 'Changed a webhook', `${name}, to ${origin}: ${inOrder(events).join(', ')}`);
    return { success: true as const };
  }),
);

const remove = handle(deleteWebhook, ({ id }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { name, origin } = await requireWebhook(db, id);
    await db.deleteFrom('webhooks').where('id', '=', id).execute();
    await audit(tx, 'Deleted a webhook', `${name}, to ${origin}`);
    return { success: true as const };
  }),
);

const sendTest = handle(testWebhook, async ({ id }, { tenant, services, company, audit }) => {
  const data = {
    company: { id: company.id, name: company.name },
    summary: 'This is a test from Parapet.',
  };
  const { webhook, delivery } = await tenant.write(async (db, tx) => {
    const webhook = await requireWebhook(db, id);
    const fresh = newDelivery(id, TEST_EVENT, data, tx.now);
    const delivery = { ...fresh, ...claimOf(fresh, tx.now) };
    await addDelivery(db, delivery);
    await audit(tx, 'Tested a webhook', webhook.name);
    return { webhook, delivery };
  });
  return describeDelivery(await attempt(services, webhook, delivery));
});

const deliveries = handle(listWebhookDeliveries, ({ id, status }, { tenant }) =>
  tenant.read(async (db) => {
    await requireWebhook(db, id);
    return { data: await readDeliveries(db, id, DELIVERIES_SHOWN, status) };
  }),
);

const resend = handle(resendWebhookDelivery, async ({ id, deliveryId }, context) => {
  const { tenant, services, audit } = context;
  const { webhook, delivery } = await tenant.write(async (db, tx) => {
    const webhook = await requireWebhook(db, id);
    const before = await db
      .selectFrom('webhook_deliveries')
      .selectAll()
      .where('id', '=', deliveryId)
      .where('webhook_id', '=', id)
      .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'This delivery is no longer kept.'));
    const claim = claimOf(before, tx.now);
    const { numUpdatedRows } = await db
      .updateTable('webhook_deliveries')
      .set(claim)
      .where('id', '=', deliveryId)
      .where((eb) => eb.or([eb('claim', 'is', null), eb('due_at', '<=', tx.now)]))
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw new AppError('CONFLICT', 'It is being sent right now.');
    await audit(tx, 'Resent a webhook delivery', `${before.event}, to ${webhook.name}`);
    return { webhook, delivery: { ...before, ...claim } };
  });
  return describeDelivery(await attempt(services, webhook, delivery));
});

export const webhookHandlers: readonly Handler[] = [
  list,
  add,
  change,
  remove,
  sendTest,
  deliveries,
  resend,
];
