import { TEST_EVENT } from '../../shared/contract/webhooks.ts';
import { DAY, HOUR, MINUTE } from '../../shared/domain/time.ts';
import { NO_LOCK } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { newId } from '../ids.ts';
import type { Core } from '../services.ts';
import { post, type Answer } from './post.ts';

type Delivery = Row<'webhook_deliveries'>;

export type Claimed = Delivery & { claim: string };

/** After the first attempt, the second, and so on. */
const WAITS = [10_000, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 16 * HOUR];
const LONGEST_ASKED_WAIT = 6 * HOUR;
const KEPT_FOR = 30 * DAY;

/** A computer that was off for longer would send old news. */
const STALE_AFTER = 3 * DAY;

/** Well above an attempt's time-out. After a crash, the delivery is due again when it ends. */
const LEASE = 2 * MINUTE;

/** What marks a delivery as being sent. The attempt counts from here, so that crashes count too. */
export function claimOf(
  { attempts }: Pick<Delivery, 'attempts'>,
  now: number,
): Pick<Claimed, 'claim' | 'attempts' | 'due_at' | 'status'> {
  return { claim: newId(), attempts: attempts + 1, due_at: now + LEASE, status: 'pending' };
}

/** Why a delivery whose turn has come is not worth sending, if it is not. */
export function reasonToGiveUp(
  { attempts, created_at }: Delivery,
  now: number,
): string | undefined {
  if (now - created_at > STALE_AFTER) return 'It could not be delivered within 3 days.';
  return attempts > WAITS.length ? 'Parapet stopped during the last attempt.' : undefined;
}

/** Sends a claimed delivery, and stores how it went. */
export async function attempt(
  core: Core,
  webhook: Pick<Row<'webhooks'>, 'id' | 'secret'>,
  delivery: Claimed,
  stopped?: AbortSignal,
): Promise<Delivery> {
  return settle(core, delivery, await post(core, webhook, delivery, stopped));
}

export async function settle(core: Core, delivery: Claimed, answer: Answer): Promise<Delivery> {
  const change = {
    ...nextStep(delivery, answer, core.now()),
    outcome: answer.outcome,
    claim: null,
  };
  await core.database.write(NO_LOCK, (db) =>
    db
      .updateTable('webhook_deliveries')
      .set(change)
      .where('id', '=', delivery.id)
      .where('claim', '=', delivery.claim)
      .execute(),
  );
  return { ...delivery, ...change };
}

function nextStep(
  { event, attempts, created_at }: Delivery,
  { isAccepted, isFinal, waitMs = 0 }: Answer,
  now: number,
): Pick<Delivery, 'status' | 'due_at'> {
  const forgetAt = created_at + KEPT_FOR;
  if (isAccepted) return { status: 'delivered', due_at: forgetAt };
  const wait = isFinal || event === TEST_EVENT ? undefined : WAITS[attempts - 1];
  if (wait === undefined || now + wait - created_at > STALE_AFTER) {
    return { status: 'failed', due_at: forgetAt };
  }
  // Spread out, so that a receiver which comes back does not get everything at once.
  const spread = Math.round(wait * (1 + Math.random() / 10));
  return {
    status: 'pending',
    due_at: now + Math.max(spread, Math.min(waitMs, LONGEST_ASKED_WAIT)),
  };
}
