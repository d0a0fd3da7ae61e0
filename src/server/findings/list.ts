import type { Finding, FindingTab } from '../../shared/contract/findings.ts';
import { kindInfo } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import { assetIsAfter, pageOf } from '../db/search.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { opportunityId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { gapColumn } from '../store/columns.ts';
import { findingsOf, IN_TAB } from './tabs.ts';

interface Listing {
  source: Row<'sources'>;
  rule: string;
  tab: FindingTab;
  search?: string;
}

export const STORED_COUNT = {
  nonCompliant: 'failing',
  compliant: 'passing',
  exemptions: 'exempted',
  notChecked: 'unknown',
} as const;

export async function countTab(
  db: CompanyDb,
  { source, rule, tab, search }: Listing,
): Promise<number> {
  const row = await (search
    ? findingsOf(db, source.id, rule, search)
        .select((eb) => eb.fn.countAll<number>().as('count'))
        .where(IN_TAB[tab])
        .executeTakeFirst()
    : db
        .selectFrom('opportunities')
        .select(`${STORED_COUNT[tab]} as count`)
        .where('id', '=', opportunityId(source.id, rule))
        .executeTakeFirst());
  return row?.count ?? 0;
}

export async function listTab(
  db: CompanyDb,
  { source, rule, tab, search }: Listing,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<{ items: Finding[]; nextCursor: string | null }> {
  const query = findingsOf(db, source.id, rule, search).where(IN_TAB[tab]);
  const rows = await (cursor ? query.where(assetIsAfter(cursor)) : query)
    .select([
      'findings.id',
      'findings.asset_id',
      'findings.evidence',
      'findings.gap',
      'findings.state_since',
      'findings.fixed_at',
      'assets.external_id',
      'assets.name',
      'assets.name_search',
      'assets.kind',
      'assets.region',
      'exemptions.reason',
      'exemptions.first_name',
      'exemptions.last_name',
      'exemptions.created_at as exempted_at',
      'exemptions.expires_at',
    ])
    .orderBy('assets.name_search')
    .orderBy('assets.id')
    .limit(limit + 1)
    .execute();
  const { items, nextCursor } = pageOf(rows, limit);
  return {
    nextCursor,
    items: items.map((row) => ({
      id: row.id,
      asset_id: row.asset_id,
      asset_external_id: row.external_id,
      name: row.name,
      type: kindInfo(source.platform, row.kind).name,
      region: row.region,
      platform: source.platform,
      rule_code: rule,
      evidence: row.evidence,
      gap: row.gap === null ? null : gapColumn.read(row.gap),
      created_at: isoTime((tab === 'exemptions' ? row.exempted_at : null) ?? row.state_since),
      fixed_at: isoTime(row.fixed_at),
      reason: row.reason,
      first_name: row.first_name,
      last_name: row.last_name,
      expires_at: isoTime(row.expires_at),
    })),
  };
}
