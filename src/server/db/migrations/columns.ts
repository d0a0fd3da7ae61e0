import { sql, type ColumnDefinitionBuilder, type RawBuilder } from 'kysely';
import type { Database } from '../database.ts';

// Landed migrations depend on these, so they never change either.

type Column = ColumnDefinitionBuilder;

export const required = (column: Column): Column => column.notNull();

export const primary = (column: Column): Column => column.notNull().primaryKey();

export const partOf =
  (table: string) =>
  (column: Column): Column =>
    column.notNull().references(`${table}.id`).onDelete('cascade');

/** Text that sorts by bytes on both databases, so that they give the same pages. */
export function keyType(dialect: Database['dialect']): RawBuilder<unknown> {
  return dialect === 'postgres' ? sql`text collate "C"` : sql`text`;
}
