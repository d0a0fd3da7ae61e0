import { FINDING_TABS, type FindingTab } from '../../shared/contract/findings.ts';
import { findingsPart, type Findings } from '../../shared/offline/findings.ts';
import { assetView, scannedAssetOf } from '../assets/asset-view.ts';
import { readMarks } from '../assets/entities.ts';
import { readIssues } from '../assets/issues.ts';
import { batches } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { listTab, STORED_COUNT } from '../findings/list.ts';
import { readOpportunities, type Tally } from '../opportunities/ranked.ts';
import { longestWithin } from './fair-share.ts';
import { PEOPLE_TABLES, type PartReader } from './part-reader.ts';

const MOST_FINDINGS = 20_000;

export const findingsReader: PartReader<Findings> = {
  part: findingsPart,
  // A scan that finds nothing new writes only these.
  revision: { ignores: ['sources', 'summaries', ...PEOPLE_TABLES] },
  async read(look, share) {
    const { tallies } = await look(({ db, services }) => readOpportunities(db, services.now()));
    const limits = limitsOf(tallies, MOST_FINDINGS * share);
    const findings: Findings = { lists: [], assets: {}, snippets: {} };
    const rows = new Map<string, Row<'assets'>>();

    async function addLists(db: CompanyDb, { source, info, ...counts }: Tally): Promise<void> {
      for (const tab of FINDING_TABS) {
        const total = counts[STORED_COUNT[tab]];
        const limit = Math.min(total, limits[tab]);
        const listing = { source, rule: info, tab };
        const items = limit > 0 ? (await listTab(db, listing, { limit })).items : [];
        findings.lists.push({ integrationId: source.id, ruleCode: info.code, tab, total, items });

        const unseen = items.map(({ asset_id }) => asset_id).filter((id) => !rows.has(id));
        for (const { row, ...kept } of await readAssets(db, source, unseen)) {
          rows.set(row.id, row);
          findings.assets[row.id] = kept;
        }
        if (tab !== 'nonCompliant' && tab !== 'exemptions') continue;
        for (const { id, asset_id } of items) {
          const row = rows.get(asset_id);
          if (row) findings.snippets[id] = info.snippets(scannedAssetOf(row), source.account_id);
        }
      }
    }

    for (const tally of tallies) await look(({ db }) => addLists(db, tally));
    return findings;
  },
};

/** How long each tab's lists may be. What passes gets only the room that the others leave. */
function limitsOf(tallies: readonly Tally[], room: number): Record<FindingTab, number> {
  const open = tallies.flatMap(({ failing, exempted, unknown }) => [failing, exempted, unknown]);
  const longest = longestWithin(open, room);
  const used = open.reduce((sum, length) => sum + Math.min(length, longest), 0);
  const passing = tallies.map((tally) => tally.passing);
  return {
    nonCompliant: longest,
    exemptions: longest,
    notChecked: longest,
    compliant: longestWithin(passing, room - used),
  };
}

async function readAssets(
  db: CompanyDb,
  source: Row<'sources'>,
  ids: readonly string[],
): Promise<(Findings['assets'][string] & { row: Row<'assets'> })[]> {
  const assets = [];
  for (const batch of batches(ids)) {
    const issues = await readIssues(db, batch);
    const marksOf = await readMarks(db, batch);
    const rows = await db.selectFrom('assets').selectAll().where('id', 'in', batch).execute();
    for (const row of rows) {
      assets.push({
        row,
        asset: assetView(row, source, marksOf(row.id)),
        issues: issues.get(row.id) ?? [],
      });
    }
  }
  return assets;
}
