import { sql } from 'kysely';
import { FINDING_TABS, type Finding, type FindingTab } from '../../shared/contract/findings.ts';
import { dueAt } from '../../shared/domain/due.ts';
import { kindInfo, type CompanyRule } from '../catalogue.ts';
import { batches } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import { findingIsAfter, pageOf } from '../db/search.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { opportunityId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { gapColumn } from '../store/columns.ts';
import { allFindings, findingsOf, IN_TAB } from './tabs.ts';

interface Listing {
  source: Row<'sources'>;
  rule: CompanyRule;
  tab: FindingTab;
  /** Only these, where a search has chosen the page. */
  ids?: string[];
}

export const STORED_COUNT = {
  nonCompliant: 'failing',
  compliant: 'passing',
  exemptions: 'exempted',
  notChecked: 'unknown',
} as const;

export async function countTabs(
  db: CompanyDb,
  { source, rule }: Pick<Listing, 'source' | 'rule'>,
): Promise<Record<FindingTab, number>> {
  const row = await db
    .selectFrom('opportunities')
    .select(FINDING_TABS.map((tab) => sql.ref<number>(STORED_COUNT[tab]).as(tab)))
    .where('id', '=', opportunityId(source.id, rule.code))
    .executeTakeFirst();
  return row ?? { nonCompliant: 0, compliant: 0, exemptions: 0, notChecked: 0 };
}

export async function listTab(
  db: CompanyDb,
  { source, rule, tab, ids }: Listing,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<{ items: Finding[]; nextCursor: string | null }> {
  const query = ids
    ? allFindings(db).where('findings.id', 'in', ['', ...ids])
    : findingsOf(db, source.id, rule.code).where(IN_TAB[tab]);
  const rows = await (cursor ? query.where(findingIsAfter(cursor)) : query)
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
    .orderBy('findings.asset_name_search')
    .orderBy('findings.asset_id')
    .limit(limit + 1)
    .execute();
  const { items, nextCursor } = pageOf(rows, limit);
  const assignees = await readAssigned(db, tab === 'nonCompliant' ? items : []);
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
      rule_code: rule.code,
      evidence: row.evidence,
      gap: row.gap === null ? null : gapColumn.read(row.gap),
      created_at: isoTime((tab === 'exemptions' ? row.exempted_at : null) ?? row.state_since),
      fixed_at: isoTime(row.fixed_at),
      due_at: tab === 'nonCompliant' ? isoTime(dueAt(row.state_since, rule.priority)) : undefined,
      assignee: assignees.get(row.id),
      reason: row.reason,
      first_name: row.first_name,
      last_name: row.last_name,
      expires_at: isoTime(row.expires_at),
    })),
  };
}

async function readAssigned(
  db: CompanyDb,
  findings: readonly { id: string }[],
): Promise<Map<string, Finding['assignee']>> {
  const assigned = new Map<string, Finding['assignee']>();
  for (const ids of batches(findings.map(({ id }) => id))) {
    const rows = await db.selectFrom('assignments').selectAll().where('id', 'in', ids).execute();
    for (const { id, user_id, name } of rows) assigned.set(id, { userId: user_id, name });
  }
  return assigned;
}
