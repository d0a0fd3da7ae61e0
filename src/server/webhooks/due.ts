import { NO_LOCK } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { tenantOf } from '../db/tenant.ts';
import type { Core } from '../services.ts';
import { attempt, claimOf, reasonToGiveUp, settle, type Claimed } from './attempt.ts';

const MOST_RECEIVERS_AT_ONCE = 200;

/** One for each webhook that this process is sending to. */
type Lanes = Map<string, { stopping: AbortController; ended: Promise<void> }>;

const lanesByCore = new WeakMap<Core, Lanes>();

/**
 * Starts sending to each webhook that has something due, and waits for none of them, so that a slow
 * receiver holds up only its own deliveries. Idle, it makes one query on one index.
 */
export async function deliverDueWebhooks(core: Core): Promise<void> {
  const due = await core.database.read((db) =>
    db
      .selectFrom('webhook_deliveries')
      .select(['company_id', 'webhook_id'])
      .where('due_at', '<=', core.now())
      .orderBy('due_at')
      .execute(),
  );
  const lanes: Lanes = lanesByCore.get(core) ?? new Map();
  lanesByCore.set(core, lanes);
  for (const { company_id: company, webhook_id: webhook } of due) {
    if (lanes.has(webhook) || lanes.size >= MOST_RECEIVERS_AT_ONCE) continue;
    const stopping = new AbortController();
    const ended = sendInTurn(core, company, webhook, stopping.signal)
      .catch((err: unknown) => core.log.error({ err, company, webhook }, 'A webhook was not sent.'))
      .finally(() => lanes.delete(webhook));
    lanes.set(webhook, { stopping, ended });
  }
}

/** Cuts short what is being sent, which will be tried again. Call before closing the database. */
export async function stopWebhooks(core: Core): Promise<void> {
  const lanes = [...(lanesByCore.get(core)?.values() ?? [])];
  for (const { stopping } of lanes) stopping.abort();
  await Promise.all(lanes.map(({ ended }) => ended));
}

/** Oldest first. A failure ends the turn, and leaves the rest to the next tick. */
async function sendInTurn(
  core: Core,
  companyId: string,
  webhookId: string,
  stopped: AbortSignal,
): Promise<void> {
  while (!stopped.aborted) {
    const next = await tenantOf(core, companyId).read((db) =>
      db
        .selectFrom('webhook_deliveries as delivery')
        .innerJoin('webhooks', 'webhooks.id', 'delivery.webhook_id')
        .selectAll('delivery')
        .select('webhooks.secret')
        .where('webhook_id', '=', webhookId)
        .where('due_at', '<=', core.now())
        .orderBy('delivery.created_at')
        .limit(1)
        .executeTakeFirst(),
    );
    if (!next) return;
    const { secret, ...delivery } = next;
    if (delivery.status !== 'pending') {
      await forgetOld(core, webhookId);
      continue;
    }
    const outcome = reasonToGiveUp(delivery, core.now());
    const claimed = await claim(core, delivery, outcome === undefined);
    if (!claimed) return;
    if (outcome !== undefined) {
      await settle(core, claimed, { isAccepted: false, isFinal: true, outcome });
      continue;
    }
    const { status } = await attempt(core, { id: webhookId, secret }, claimed, stopped);
    if (status !== 'delivered') return;
  }
}

/** Undefined if another server was first. */
async function claim(
  { database, now }: Core,
  delivery: Row<'webhook_deliveries'>,
  isAttempt: boolean,
): Promise<Claimed | undefined> {
  const change = {
    ...claimOf(delivery, now()),
    ...(!isAttempt && { attempts: delivery.attempts }),
  };
  const { numUpdatedRows } = await database.write(NO_LOCK, (db) =>
    db
      .updateTable('webhook_deliveries')
      .set(change)
      .where('id', '=', delivery.id)
      .where('status', '=', 'pending')
      .where('due_at', '=', delivery.due_at)
      .executeTakeFirstOrThrow(),
  );
  return numUpdatedRows > 0n ? { ...delivery, ...change } : undefined;
}

async function forgetOld({ database, now }: Core, webhookId: string): Promise<void> {
  await database.write(NO_LOCK, (db) =>
    db
      .deleteFrom('webhook_deliveries')
      .where('webhook_id', '=', webhookId)
      .where('status', '<>', 'pending')
      .where('due_at', '<=', now())
      .execute(),
  );
}
