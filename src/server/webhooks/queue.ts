import type { WebhookEvent } from '../../shared/contract/webhooks.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo, type CompanyDb, type CompanyTransaction } from '../db/tenant.ts';
import { newId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { sourceName } from '../sources/queries.ts';
import { eventsColumn } from './columns.ts';

export const DELIVERIES_KEPT = 1000;

type Delivery = Row<'webhook_deliveries'>;
type Data = { summary: string } & Record<string, unknown>;

/**
 * Queues an event for the webhooks that want it, in the transaction of the change that it tells
 * of. `describe` runs only if there is one, and may find that there is nothing to tell.
 */
export async function queueEvent(
  tx: CompanyTransaction,
  event: WebhookEvent,
  source: Row<'sources'>,
  describe: () => Data | null | Promise<Data | null>,
): Promise<void> {
  const db = scopeTo(tx.server, tx.companyId);
  const webhooks = await db.selectFrom('webhooks').select(['id', 'events']).execute();
  const listening = webhooks.filter(({ events }) => eventsColumn.read(events).includes(event));
  if (listening.length === 0) return;
  const { is_sample, ...company } = await tx.server
    .selectFrom('companies')
    .select(['id', 'name', 'is_sample'])
    .where('id', '=', tx.companyId)
    .executeTakeFirstOrThrow();
  const data = is_sample ? null : await describe();
  if (!data) return;
  const account = {
    integrationId: source.id,
    platform: source.platform,
    id: source.account_id,
    name: sourceName(source),
  };
  for (const { id } of listening) {
    const delivery = newDelivery(id, event, { company, account, ...data }, tx.now);
    await addDelivery(db, { ...delivery, source_id: source.id });
  }
}

export function newDelivery(
  webhookId: string,
  event: Delivery['event'],
  data: Data,
  now: number,
): Delivery {
  return {
    id: `msg_${newId()}`,
    webhook_id: webhookId,
    source_id: null,
    event,
    body: JSON.stringify({ type: event, timestamp: isoTime(now), data }),
    status: 'pending',
    attempts: 0,
    outcome: null,
    due_at: now,
    claim: null,
    created_at: now,
  };
}

/** Past the limit, what was delivered is forgotten first, then what failed, then what still waits. */
export async function addDelivery(db: CompanyDb, delivery: Delivery): Promise<void> {
  const own = db.selectFrom('webhook_deliveries').where('webhook_id', '=', delivery.webhook_id);
  const { kept } = await own
    .select(({ fn }) => fn.countAll<number>().as('kept'))
    .executeTakeFirstOrThrow();
  if (kept >= DELIVERIES_KEPT) {
    const spare = await own
      .select('id')
      .orderBy('status')
      .orderBy('created_at')
      .limit(kept - DELIVERIES_KEPT + 1)
      .execute();
    await db
      .deleteFrom('webhook_deliveries')
      .where(
        'id',
        'in',
        spare.map(({ id }) => id),
      )
      .execute();
  }
  await db.insertInto('webhook_deliveries').values(delivery).execute();
}
