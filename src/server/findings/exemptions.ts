import { DAY } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { batches, saveRows } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { exemptionEvent } from '../store/events.ts';
import { recount } from '../store/recount.ts';

type Exemption = Row<'exemptions'>;

export type Terms = Pick<
  Exemption,
  'user_id' | 'first_name' | 'last_name' | 'created_at' | 'expires_at'
>;

/** `reasons` is keyed by finding id. Accepting again replaces the reason and the expiry. */
export async function exempt(
  db: CompanyDb,
  reasons: ReadonlyMap<string, string>,
  terms: Terms,
): Promise<void> {
  const exemptions: Exemption[] = [];
  for (const ids of batches([...reasons.keys()])) {
    const failing = await db
      .selectFrom('findings')
      .select(['id', 'source_id', 'rule_code', 'asset_id'])
      .where('id', 'in', ids)
      .where('state', '=', 'fail')
      .execute();
    if (failing.length < ids.length) {
      throw new AppError('CONFLICT', 'Some of these assets no longer fail, so none was accepted.', {
        cure: 'Reload the list and select again.',
      });
    }
    exemptions.push(
      ...failing.map((row) => ({
        ...row,
        ...terms,
        warn_at: warningTime(terms),
        reason: reasons.get(row.id) ?? '',
      })),
    );
  }
  const earlier = new Map(
    (await readExemptions(db, [...reasons.keys()])).map((row) => [row.id, row]),
  );
  await saveRows(db, 'exemptions', exemptions);
  await saveRows(
    db,
    'events',
    exemptions.map((after) =>
      exemptionEvent(
        after,
        { before: earlier.get(after.id), after },
        terms.user_id,
        terms.created_at,
      ),
    ),
  );
  await recount(db, exemptions, terms.created_at);
  await refreshSummary(db, terms.created_at);
}

/** A week ahead, or half way through an exemption that is too short for that. */
function warningTime({ created_at, expires_at }: Terms): number | null {
  if (expires_at === null) return null;
  return Math.max(expires_at - 7 * DAY, Math.round((created_at + expires_at) / 2));
}

/** Returns the ids that were exempted until now. */
export async function restore(
  db: CompanyDb,
  ids: readonly string[],
  userId: string | null,
  at: number,
): Promise<string[]> {
  const exemptions = await readExemptions(db, [...new Set(ids)]);
  const ended = exemptions.map(({ id }) => id);
  for (const batch of batches(ended)) {
    await db.deleteFrom('exemptions').where('id', 'in', batch).execute();
  }
  await saveRows(
    db,
    'events',
    exemptions.map((before) => exemptionEvent(before, { before }, userId, at)),
  );
  await recount(db, exemptions, at);
  if (ended.length > 0) await refreshSummary(db, at);
  return ended;
}

export async function endExpiredExemptions(db: CompanyDb, now: number): Promise<void> {
  const due = await db
    .selectFrom('exemptions')
    .select('id')
    .where('expires_at', '<=', now)
    .execute();
  await restore(
    db,
    due.map(({ id }) => id),
    null,
    now,
  );
}

async function readExemptions(db: CompanyDb, ids: readonly string[]): Promise<Exemption[]> {
  const rows: Exemption[] = [];
  for (const batch of batches(ids)) {
    rows.push(
      ...(await db.selectFrom('exemptions').selectAll().where('id', 'in', batch).execute()),
    );
  }
  return rows;
}
