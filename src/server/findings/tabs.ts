import { sql, type Nullable, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import type { FindingTab } from '../../shared/contract/findings.ts';
import { assetMatches } from '../db/search.ts';
import type { CompanyTables } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';

/** Which findings of `findingsOf` each tab lists. The stored counts use the same conditions. */
export const IN_TAB: Record<FindingTab, RawBuilder<boolean>> = {
  nonCompliant: sql`findings.state = 'fail' and exemptions.id is null`,
  compliant: sql`findings.state = 'pass' and findings.gap is null`,
  exemptions: sql`findings.state = 'fail' and exemptions.id is not null`,
  notChecked: sql`findings.gap is not null`,
};

export type FindingsQuery = SelectQueryBuilder<
  Omit<CompanyTables, 'exemptions'> & { exemptions: Nullable<CompanyTables['exemptions']> },
  'findings' | 'assets' | 'exemptions',
  object
>;

/** Each with its asset, and its exemption if it has one. */
export function allFindings(db: CompanyDb): FindingsQuery {
  return db
    .selectFrom('findings')
    .innerJoin('assets', 'assets.id', 'findings.asset_id')
    .leftJoin('exemptions', 'exemptions.id', 'findings.id');
}

/** Those of one opportunity. */
export function findingsOf(
  db: CompanyDb,
  sourceId: string,
  rule: string,
  search?: string,
): FindingsQuery {
  const query = allFindings(db)
    .where('findings.source_id', '=', sourceId)
    .where('findings.rule_code', '=', rule);
  return search ? query.where(assetMatches(search)) : query;
}
