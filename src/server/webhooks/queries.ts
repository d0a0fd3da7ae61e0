import type { Webhook, WebhookDelivery } from '../../shared/contract/webhooks.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { eventsColumn } from './columns.ts';

export function requireWebhook(db: CompanyDb, id: string): Promise<Row<'webhooks'>> {
  return db
    .selectFrom('webhooks')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'This webhook no longer exists.'));
}

export async function readWebhooks(db: CompanyDb): Promise<Webhook[]> {
  const rows = await db.selectFrom('webhooks').selectAll().orderBy('created_at').execute();
  const webhooks = [];
  for (const { id, name, origin, events, provider_name: provider } of rows) {
    const [last = null] = await readDeliveries(db, id, 1);
    webhooks.push({ id, name, origin, events: eventsColumn.read(events), provider, last });
  }
  return webhooks;
}

export async function readDeliveries(
  db: CompanyDb,
  webhookId: string,
  limit: number,
  status?: WebhookDelivery['status'],
): Promise<WebhookDelivery[]> {
  const all = db.selectFrom('webhook_deliveries').selectAll().where('webhook_id', '=', webhookId);
  const rows = await (status ? all.where('status', '=', status) : all)
    .orderBy('created_at', 'desc')
    .orderBy('id')
    .limit(limit)
    .execute();
  return rows.map(describeDelivery);
}

export function describeDelivery(row: Row<'webhook_deliveries'>): WebhookDelivery {
  const { event, status, attempts, outcome, body } = row;
  return {
    deliveryId: row.id,
    event,
    status,
    attempts,
    outcome,
    createdAt: isoTime(row.created_at),
    nextAttemptAt: status === 'pending' && row.claim === null ? isoTime(row.due_at) : null,
    body,
  };
}
