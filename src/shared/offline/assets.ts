import { z } from 'zod';
import { getAssetFacets, listAssets } from '../contract/assets.ts';
import { listEntities } from '../contract/entities.ts';
import { count } from '../contract/fields.ts';
import { assetSearchText, isInGroupFilter } from '../domain/asset-filter.ts';
import { searchKey } from '../domain/search-key.ts';
import { afterCursor, cursorAfter } from './name-paging.ts';
import { overviewPart } from './overview.ts';
import { definePart, notKept } from './part.ts';

export const assetsPart = definePart({
  name: 'assets',
  summary: "For offline review: the company's inventory in name order, and its entities",
  document: z.object({
    assets: listAssets.output.shape.data,
    total: count,
    facets: getAssetFacets.output,
    entities: listEntities.output,
  }),
  answers: (answer) => [
    answer(getAssetFacets, (_input, { facets }) => facets),

    answer(listEntities, (_input, { entities }) => entities),

    answer(
      listAssets,
      async ({ cursor, limit, companyId: _named, ...filter }, { assets, total }, { read }) => {
        const search = searchKey(filter.search ?? '');
        const found = assets.filter(
          (asset) =>
            isInGroupFilter(asset, filter) &&
            assetSearchText(asset.name, asset.resource_id).includes(search) &&
            (!filter.entityId || asset.entities.some(({ id }) => id === filter.entityId)),
        );
        const named = found.map((asset) => ({ asset, name: asset.name, asset_id: asset.id }));
        const rest = cursor ? afterCursor(named, cursor) : named;
        const isCut = assets.length < total;
        if (isCut && (Object.values(filter).some(Boolean) || rest.length === 0)) {
          const kept = assets.length.toLocaleString('en-US');
          throw notKept(`Only the first ${kept} assets are kept on this computer, unfiltered.`);
        }
        const page = rest.slice(0, limit);
        const last = isCut || rest.length > limit ? page.at(-1) : undefined;
        // Renaming an account does not fetch its assets again.
        const names = new Map(
          (await read(overviewPart)).dashboard.sources.map(({ id, name }) => [id, name]),
        );
        return {
          data: page.map(({ asset }) => ({
            ...asset,
            account_name: names.get(asset.integration_id) ?? asset.account_name,
          })),
          total: isCut ? total : found.length,
          nextCursor: last ? cursorAfter(last) : null,
        };
      },
    ),
  ],
});
