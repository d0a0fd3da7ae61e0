import type { z } from 'zod';
import { getAssetFacets, listAssets, type Asset } from '../../shared/contract/assets.ts';
import { assetsPart } from '../../shared/offline/assets.ts';
import { readEntities } from '../assets/entities.ts';
import { assetHandlers } from '../assets/routes.ts';
import { PEOPLE_TABLES, type PartReader } from './part-reader.ts';

const MOST_ASSETS = 10_000;
const PAGE = 1000;

export const assetsReader: PartReader<z.infer<typeof assetsPart.document>> = {
  part: assetsPart,
  revision: {
    ignores: [
      'sources',
      'summaries',
      'findings',
      'exemptions',
      'opportunities',
      'daily_counts',
      ...PEOPLE_TABLES,
    ],
  },
  async read(look, share) {
    const assets: Asset[] = [];
    let page = { total: 0, nextCursor: null as string | null };
    do {
      const input = { limit: PAGE, cursor: page.nextCursor ?? undefined };
      const { data, ...rest } = await look(({ ask }) => ask(assetHandlers, listAssets, input));
      assets.push(...data);
      page = rest;
    } while (page.nextCursor !== null && assets.length < MOST_ASSETS * share);
    return look(async ({ ask, db }) => ({
      assets,
      total: page.total,
      facets: await ask(assetHandlers, getAssetFacets, {}),
      entities: { data: await readEntities(db) },
    }));
  },
};
