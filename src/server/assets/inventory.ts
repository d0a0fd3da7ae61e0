import type { AssetFilter } from '../../shared/contract/assets.ts';
import { isInGroupFilter, type AssetGroup } from '../../shared/domain/asset-filter.ts';
import { isBuiltIn } from '../../shared/domain/platform.ts';
import { searchKey } from '../../shared/domain/search-key.ts';
import { sortsAfter } from '../../shared/offline/name-paging.ts';
import { createRevisionCache, type RevisionCache } from '../db/revision-cache.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { readSources } from '../sources/queries.ts';
import { eachMatchingRun, indexTexts, textAt, type TextIndex } from './text-index.ts';

/** Of all companies together. */
const MOST_ASSETS_KEPT = 400_000;
const FILTERS_KEPT = 8;
/** A shorter run of matches is quicker to walk. */
const SHORTEST_RUN_COPIED = 64;

interface Group extends AssetGroup {
  entries: number;
}

/**
 * A company's assets in name order, in memory. Text can match anywhere in a name, which no index of
 * either database serves. An asset is known by its place in these lists.
 */
export interface Inventory {
  sources: Map<string, Row<'sources'>>;
  groups: Group[];
  ids: string[];
  groupOf: Uint32Array;
  /** Each asset's lower-cased name and resource id. */
  texts: TextIndex;
  nameLengths: Uint32Array;
  /** The places in some of its groups, kept so that paging does not walk every asset again. */
  inGroups: RevisionCache<Uint32Array>;
  /** Where matches are gathered, since a new list for each search would keep the collector busy. */
  scratch: Uint32Array;
}

const cached = createRevisionCache<Omit<Inventory, 'sources'>>(
  MOST_ASSETS_KEPT,
  ({ ids }) => ids.length,
);

export async function readInventory(db: CompanyDb, companyId: string): Promise<Inventory> {
  // The built-in sources only repeat the accounts of the others.
  const own = (await readSources(db)).filter(({ platform }) => !isBuiltIn(platform));
  const sources = new Map(own.map((source) => [source.id, source]));
  const version = own
    .map(({ id, revision, last_scan_at }) => `${id} ${revision} ${last_scan_at}`)
    .join();
  return { ...(await cached(companyId, version, () => load(db, sources))), sources };
}

async function load(
  db: CompanyDb,
  sources: Inventory['sources'],
): Promise<Omit<Inventory, 'sources'>> {
  const rows = await db
    .selectFrom('assets')
    .select(['id', 'source_id', 'kind', 'region', 'name_search', 'resource_search'])
    .where('is_gone', '=', 0)
    .orderBy('name_search')
    .orderBy('id')
    .execute();
  const groups: Group[] = [];
  const groupByKey = new Map<string, number>();
  const [ids, texts]: [string[], string[]] = [[], []];
  const [groupOf, nameLengths]: [number[], number[]] = [[], []];
  for (const { id, source_id, kind, region, name_search, resource_search } of rows) {
    const platform = sources.get(source_id)?.platform;
    if (!platform) continue;
    const key = `${source_id} ${kind} ${region}`;
    const at = groupByKey.get(key) ?? groups.length;
    groupByKey.set(key, at);
    const group = (groups[at] ??= {
      platform,
      integration_id: source_id,
      type: kind,
      region,
      entries: 0,
    });
    group.entries += 1;
    ids.push(id);
    texts.push(`${name_search}\n${resource_search}`);
    groupOf.push(at);
    nameLengths.push(name_search.length);
  }
  return {
    groups,
    ids,
    texts: indexTexts(texts),
    groupOf: Uint32Array.from(groupOf),
    nameLengths: Uint32Array.from(nameLengths),
    inGroups: createRevisionCache(FILTERS_KEPT, () => 1),
    scratch: new Uint32Array(ids.length),
  };
}

/** The places of the assets that match, in order. */
export async function matching(
  db: CompanyDb,
  inventory: Inventory,
  filter: AssetFilter,
): Promise<Uint32Array> {
  const found = await placesMatching(inventory, filter);
  if (!filter.entityId) return found;
  const rows = await db
    .selectFrom('asset_entities')
    .select('asset_id')
    .where('entity_id', '=', filter.entityId)
    .execute();
  const members = new Set(rows.map(({ asset_id }) => asset_id));
  return found.filter((place) => members.has(inventory.ids[place] ?? ''));
}

async function placesMatching(
  { groups, groupOf, texts, inGroups, scratch }: Inventory,
  filter: AssetFilter,
): Promise<Uint32Array> {
  const search = searchKey(filter.search ?? '');
  const isAllowed = groups.map((group) => Number(isInGroupFilter(group, filter)));
  const allowed = await inGroups(isAllowed.join(''), '', async () =>
    groupOf.map((_, place) => place).filter((place) => isAllowed[groupOf[place] ?? 0]),
  );
  if (!search) return allowed;
  let count = 0;
  eachMatchingRun(texts, search, (from, to) => {
    if (to - from >= SHORTEST_RUN_COPIED) {
      const run = allowed.subarray(
        countUntil(allowed, (place) => place >= from),
        countUntil(allowed, (place) => place >= to),
      );
      scratch.set(run, count);
      count += run.length;
      return;
    }
    for (let place = from; place < to; place++)
      if (isAllowed[groupOf[place] ?? 0]) scratch[count++] = place;
  });
  return count === allowed.length ? allowed : scratch.slice(0, count);
}

export function idsAt({ ids }: Inventory, places: Uint32Array): string[] {
  return Array.from(places, (place) => ids[place] ?? '');
}

/** How many of these places come up to this name and id, in the databases' order of bytes. */
export function countUpTo(
  { ids, texts, nameLengths }: Inventory,
  places: Uint32Array,
  position: [string, string],
): number {
  return countUntil(places, (place) => {
    const own = textAt(texts, place).slice(0, nameLengths[place]);
    return sortsAfter([own, ids[place] ?? ''], position);
  });
}

/** By halving, so `isAfter` must hold for every place from the first that it holds for. */
function countUntil(places: Uint32Array, isAfter: (place: number) => boolean): number {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isAfter(places[middle] ?? 0)) high = middle;
    else low = middle + 1;
  }
  return low;
}
