import type { FindingTab } from '../../shared/contract/findings.ts';
import { sortsAfter } from '../../shared/offline/name-paging.ts';
import { createRevisionCache } from '../db/revision-cache.ts';
import type { Row } from '../db/schema.ts';
import { positionOf, searchKey } from '../db/search.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { opportunityId } from '../ids.ts';
import { findingsOf, IN_TAB } from './tabs.ts';

const MOST_FINDINGS_KEPT = 200_000;

/** All that a search needs of a finding, apart from its exemption, which changes by itself. */
interface Entry
  extends
    Pick<Row<'findings'>, 'id' | 'asset_id' | 'state'>,
    Pick<Row<'assets'>, 'name_search' | 'resource_search'> {
  isCompliant: boolean;
  isUnchecked: boolean;
}

const cached = createRevisionCache<Entry[]>(MOST_FINDINGS_KEPT, (entries) => entries.length + 1);

/** In memory, as for assets: text can match anywhere in a name, which no index serves. */
export async function searchFindings(
  db: CompanyDb,
  source: Row<'sources'>,
  rule: string,
  search: string,
): Promise<Record<FindingTab, Entry[]>> {
  const entries = await cached(
    opportunityId(source.id, rule),
    `${source.revision} ${source.last_scan_at}`,
    () =>
      findingsOf(db, source.id, rule)
        .select([
          'findings.id',
          'findings.asset_id',
          'findings.state',
          'assets.name_search',
          'assets.resource_search',
        ])
        .select([IN_TAB.compliant.as('isCompliant'), IN_TAB.notChecked.as('isUnchecked')])
        .orderBy('findings.asset_name_search')
        .orderBy('findings.asset_id')
        .execute(),
  );
  const exemptions = await db
    .selectFrom('exemptions')
    .select('id')
    .where('source_id', '=', source.id)
    .where('rule_code', '=', rule)
    .execute();
  const exempted = new Set(exemptions.map(({ id }) => id));
  const text = searchKey(search);
  const found = entries.filter(
    (each) => each.name_search.includes(text) || each.resource_search.includes(text),
  );
  const failing = found.filter(({ state }) => state === 'fail');
  return {
    nonCompliant: failing.filter(({ id }) => !exempted.has(id)),
    compliant: found.filter(({ isCompliant }) => isCompliant),
    exemptions: failing.filter(({ id }) => exempted.has(id)),
    notChecked: found.filter(({ isUnchecked }) => isUnchecked),
  };
}

/** With one to spare, which shows that there is more. */
export function idsOfPage(
  found: readonly Entry[],
  { limit, cursor }: { limit: number; cursor?: string },
): string[] {
  const position = cursor ? positionOf(cursor) : undefined;
  const start = position
    ? found.findIndex((each) => sortsAfter([each.name_search, each.asset_id], position))
    : 0;
  return start < 0 ? [] : found.slice(start, start + limit + 1).map(({ id }) => id);
}
