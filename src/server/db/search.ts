import { sql, type Expression, type SqlBool } from 'kysely';
import { z } from 'zod';
import { searchKey } from '../../shared/domain/search-key.ts';
import { cursorAt } from '../../shared/offline/name-paging.ts';
import { AppError } from '../app-error.ts';

export { searchKey };

/** Whether a lower-cased column holds the text, whose % and _ are only text. */
export function contains(column: string, search: string): Expression<SqlBool> {
  return sql`${sql.ref(column)} like ${`%${searchKey(search).replace(/[!%_]/g, '!$&')}%`} escape '!'`;
}

/** Whether the query's `assets` row has the text in its name or resource id. */
export function assetMatches(search: string): Expression<SqlBool> {
  return sql`(${contains('assets.name_search', search)} or ${contains('assets.resource_search', search)})`;
}

const position = z.tuple([z.string().regex(/^[^\0]*$/), z.string().regex(/^[\w-]+$/)]);

/** The lower-cased name and the id that a cursor continues after. */
export function positionOf(cursor: string): [name: string, id: string] {
  try {
    return position.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw badCursor();
  }
}

/** Whether the query's `findings` row sorts after the cursor, by its asset's name and then id. */
export function findingIsAfter(cursor: string): Expression<SqlBool> {
  const [name, id] = positionOf(cursor);
  return sql`(findings.asset_name_search, findings.asset_id) > (${name}, ${id})`;
}

/** Takes the rows of a query limited to `limit + 1`; the spare one shows that there is more. */
export function pageOf<Item extends { name_search: string; asset_id: string }>(
  rows: readonly Item[],
  limit: number,
): { items: Item[]; nextCursor: string | null } {
  const last = rows.length > limit ? rows[limit - 1] : undefined;

  return {
    items: rows.slice(0, limit),
    nextCursor: last ? cursorAt([last.name_search, last.asset_id]) : null,
  };
}

export function badCursor(): AppError {
  return new AppError('INVALID_INPUT', 'This cursor is not one that Parapet gave out.', {
    cure: 'Start again from the first page.',
    field: 'cursor',
  });
}
