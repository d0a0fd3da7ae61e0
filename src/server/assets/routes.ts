import { getAsset, listAssets } from '../../shared/contract/assets.ts';
import { withOpportunities } from '../../shared/domain/asset-opportunities.ts';
import { AppError } from '../app-error.ts';
import { assetIsAfter, assetMatches, pageOf } from '../db/search.ts';
import { handle } from '../http/handle.ts';
import { readOpportunities } from '../opportunities/ranked.ts';
import { readSources, requireSource } from '../sources/queries.ts';
import { assetView } from './asset-view.ts';
import { readIssues } from './issues.ts';

const list = handle(listAssets, ({ platform, search, cursor, limit }, { tenant }) =>
  tenant.read(async (db) => {
    let matching = db
      .selectFrom('assets')
      .innerJoin('sources', 'sources.id', 'assets.source_id')
      .where('assets.is_gone', '=', 0);
    if (platform) matching = matching.where('sources.platform', '=', platform);
    if (search) matching = matching.where(assetMatches(search));
    const rows = await (cursor ? matching.where(assetIsAfter(cursor)) : matching)
      .selectAll('assets')
      .select(['assets.id as asset_id', 'platform', 'account_id', 'sources.name as source_name'])
      .orderBy('assets.name_search')
      .orderBy('assets.id')
      .limit(limit + 1)
      .execute();
    const { items, nextCursor } = pageOf(rows, limit);
    const counts = search
      ? await matching.select((eb) => eb.fn.countAll<number>().as('asset_count')).execute()
      : await readSources(db, platform && [platform]);
    return {
      data: items.map((row) => assetView(row, { ...row, name: row.source_name })),
      total: counts.reduce((sum, { asset_count }) => sum + asset_count, 0),
      nextCursor,
    };
  }),
);

const one = handle(getAsset, ({ id }, { tenant, services }) =>
  tenant.read(async (db) => {
    const asset = await db
      .selectFrom('assets')
      .selectAll()
      .where('id', '=', id)
      .where('is_gone', '=', 0)
      .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'This asset no longer exists.'));
    const issues = (await readIssues(db, [id])).get(id) ?? [];
    const { opportunities } = await readOpportunities(db, services.now());
    return {
      asset: assetView(asset, await requireSource(db, asset.source_id)),
      opportunities: withOpportunities(issues, asset.source_id, opportunities),
    };
  }),
);

export const assetHandlers = [list, one];
