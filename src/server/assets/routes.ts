import {
  exportAssets,
  getAsset,
  getAssetFacets,
  listAssets,
  type Asset,
} from '../../shared/contract/assets.ts';
import { csv } from '../../shared/csv.ts';
import { withOpportunities } from '../../shared/domain/asset-opportunities.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { cursorAfter } from '../../shared/offline/name-paging.ts';
import { kindInfo } from '../catalogue.ts';
import { batches } from '../db/batches.ts';
import { positionOf } from '../db/search.ts';
import { handle } from '../http/handle.ts';
import { readOpportunities } from '../opportunities/ranked.ts';
import { requireSource } from '../sources/queries.ts';
import { assetView, readAssetViews, requireAsset } from './asset-view.ts';
import { readMarks } from './entities.ts';
import { countUpTo, idsAt, matching, readInventory } from './inventory.ts';
import { readIssues } from './issues.ts';

const list = handle(listAssets, ({ cursor, limit, ...filter }, { tenant, company }) =>
  tenant.read(async (db) => {
    const inventory = await readInventory(db, company.id);
    const found = await matching(db, inventory, filter);
    const start = cursor ? countUpTo(inventory, found, positionOf(cursor)) : 0;
    const data = await readAssetViews(
      db,
      idsAt(inventory, found.subarray(start, start + limit)),
      inventory.sources,
    );
    const last = found.length > start + limit ? data.at(-1) : undefined;
    return {
      data,
      total: found.length,
      nextCursor: last ? cursorAfter({ name: last.name, asset_id: last.id }) : null,
    };
  }),
);

const facets = handle(getAssetFacets, async (_input, { tenant, company }) => {
  const { groups } = await tenant.read((db) => readInventory(db, company.id));
  return {
    data: groups.map(({ entries, ...group }) => ({
      ...group,
      resource_type_name: kindInfo(group.platform, group.type).name,
      assets: entries,
    })),
  };
});

const CSV_COLUMNS: Record<string, (asset: Asset) => string | null> = {
  Name: (asset) => asset.name,
  Platform: (asset) => PLATFORM_NAMES[asset.platform],
  Account: (asset) => asset.account_name,
  'Account id': (asset) => asset.account_id,
  Type: (asset) => asset.resource_type_name,
  Region: (asset) => asset.region,
  'Resource id': (asset) => asset.resource_id,
  Entities: (asset) => asset.entities.map(({ name }) => name).join('; '),
  Owner: (asset) => asset.owner,
  Criticality: (asset) => asset.criticality,
  Created: (asset) => (asset.isCreationKnown ? asset.ct : null),
};

const toCsv = handle(exportAssets, async (filter, { tenant, company, services }) => {
  const { sources, found } = await tenant.read(async (db) => {
    const inventory = await readInventory(db, company.id);
    return { ...inventory, found: idsAt(inventory, await matching(db, inventory, filter)) };
  });
  const rows: string[][] = [];
  // In turns, so that other requests are served meanwhile.
  for (const batch of batches(found)) {
    const assets = await tenant.read((db) => readAssetViews(db, batch, sources));
    rows.push(
      ...assets.map((asset) => Object.values(CSV_COLUMNS).map((cell) => cell(asset) ?? '')),
    );
    await new Promise(setImmediate);
  }
  return {
    fileName: `assets-${dayOf(services.now())}.csv`,
    contentType: 'text/csv; charset=utf-8',
    // The mark makes Excel read it as UTF-8.
    content: new TextEncoder().encode(`\uFEFF${csv(Object.keys(CSV_COLUMNS), rows)}`),
  };
});

const one = handle(getAsset, ({ id }, { tenant, services }) =>
  tenant.read(async (db) => {
    const asset = await requireAsset(db, id);
    const issues = (await readIssues(db, [id])).get(id) ?? [];
    const { opportunities } = await readOpportunities(db, services.now());
    const marksOf = await readMarks(db, [id]);
    return {
      asset: assetView(asset, await requireSource(db, asset.source_id), marksOf(id)),
      opportunities: withOpportunities(issues, asset.source_id, opportunities),
    };
  }),
);

export const assetHandlers = [list, facets, toCsv, one];
