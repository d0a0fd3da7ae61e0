import { sql, type Expression, type SqlBool } from 'kysely';
import { badCursor } from '../db/search.ts';

/** Whether the query's `events` row comes after the cursor, newest first. */
export function eventIsAfter(cursor: string | undefined): Expression<SqlBool> {
  if (cursor === undefined) return sql.lit(true);
  const [, at, id] = /^(\d{1,15})\.([\w-]+)$/.exec(cursor) ?? [];
  if (at === undefined) throw badCursor();
  return sql`(events.at, events.id) < (${Number(at)}, ${id})`;
}

/** Takes the rows of a query limited to `limit + 1`; the spare one shows that there is more. */
export function eventPage<Event extends { at: number; id: string }>(
  rows: readonly Event[],
  limit: number,
): { events: Event[]; nextCursor: string | null } {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { events: rows.slice(0, limit), nextCursor: last ? `${last.at}.${last.id}` : null };
}
