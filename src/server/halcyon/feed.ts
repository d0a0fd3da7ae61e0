import { z } from 'zod';
import { MINUTE } from '../../shared/domain/time.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { newId } from '../ids.ts';

/** How long a feed stays with a fetch. One that is not done by then has been aborted, or has died. */
export const FEED_LEASE_MS = 5 * MINUTE;

export type Feed = Row<'alert_feeds'>;

export const feedErrorColumn = jsonColumn(
  z.object({
    problem: z.string(),
    message: z.string(),
    cure: z.string(),
    isAnnounced: z.boolean(),
  }),
);

export function readFeed(db: CompanyDb, sourceId: string): Promise<Feed | undefined> {
  return db
    .selectFrom('alert_feeds')
    .selectAll()
    .where('source_id', '=', sourceId)
    .executeTakeFirst();
}

/** Has every alert read now. A fetch that is running will store nothing. */
export async function restartFeed(
  db: CompanyDb,
  sourceId: string,
  now: number,
  more: Partial<Feed> = {},
): Promise<void> {
  const due = { due_at: now, claim: null, reread_at: 0, ...more };
  await db
    .insertInto('alert_feeds')
    .values({ source_id: sourceId, ...due })
    .onConflict((conflict) => conflict.column('source_id').doUpdateSet(due))
    .execute();
}

/** For when a scan has shown that a refused password works again. */
export async function resumeFeed(db: CompanyDb, sourceId: string, now: number): Promise<void> {
  await db
    .updateTable('alert_feeds')
    .set({ due_at: now })
    .where('source_id', '=', sourceId)
    .where('due_at', 'is', null)
    .execute();
}

/** Undefined if another server was first. */
export function claimFeed(db: CompanyDb, sourceId: string, now: number): Promise<Feed | undefined> {
  return db
    .updateTable('alert_feeds')
    .set({ claim: newId(), due_at: now + FEED_LEASE_MS })
    .where('source_id', '=', sourceId)
    .where('due_at', '<=', now)
    .returningAll()
    .executeTakeFirst();
}

/** Call in the transaction that stores the outcome, and store nothing if it answers false. */
export async function finishFeed(
  db: CompanyDb,
  held: Feed,
  outcome: Partial<Feed>,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('alert_feeds')
    .set({ ...outcome, claim: null })
    .where('source_id', '=', held.source_id)
    .where('claim', '=', held.claim)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}
