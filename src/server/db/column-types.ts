import type { ColumnType } from 'kysely';

export type Flag = 0 | 1;

/** A company's scope fills this column in and filters by it; no query sets it. */
export interface CompanyOwned {
  company_id: ColumnType<string, never, never>;
}
