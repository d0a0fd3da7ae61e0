import type { AssetFilter } from '../../shared/contract/assets.ts';
import { isInGroupFilter, type AssetGroup } from '../../shared/domain/asset-filter.ts';
import { isBuiltIn } from '../../shared/domain/platform.ts';
import { searchKey } from '../../shared/domain/search-key.ts';
import { sortsAfter } from '../../shared/offline/name-paging.ts';
import { createRevisionCache } from '../db/revision-cache.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { readSources } from '../sources/queries.ts';

/** Of all companies together. */
const MOST_ASSETS_KEPT = 400_000;

/** No name or search can hold it. */
const BETWEEN_ASSETS = '\0';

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
  /** Each asset's lower-cased name and resource id, as one string that is searched in one pass. */
  text: string;
  /** Where each asset's text starts, and last, where the text ends. */
  starts: Uint32Array;
  nameLengths: Uint32Array;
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
  const [groupOf, nameLengths, starts]: [number[], number[], number[]] = [[], [], [0]];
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
    const text = `${name_search}\n${resource_search}${BETWEEN_ASSETS}`;
    ids.push(id);
    texts.push(text);
    groupOf.push(at);
    nameLengths.push(name_search.length);
    starts.push((starts.at(-1) ?? 0) + text.length);
  }
  return {
    groups,
    ids,
    text: texts.join(''),
    groupOf: Uint32Array.from(groupOf),
    starts: Uint32Array.from(starts),
    nameLengths: Uint32Array.from(nameLengths),
  };
}

/** The places of the assets that match, in order. */
export async function matching(
  db: CompanyDb,
  inventory: Inventory,
  filter: AssetFilter,
): Promise<Uint32Array> {
  const found = placesMatching(inventory, filter);
  if (!filter.entityId) return found;
  const rows = await db
    .selectFrom('asset_entities')
    .select('asset_id')
    .where('entity_id', '=', filter.entityId)
    .execute();
  const members = new Set(rows.map(({ asset_id }) => asset_id));
  return found.filter((place) => members.has(inventory.ids[place] ?? ''));
}

function placesMatching(
  { groups, groupOf, text, starts }: Inventory,
  filter: AssetFilter,
): Uint32Array {
  const search = searchKey(filter.search ?? '');
  const isAllowed = groups.map((group) => isInGroupFilter(group, filter));
  const found = new Uint32Array(groupOf.length);
  let count = 0;
  let nextMatch = -1;
  for (let place = 0; place < groupOf.length; place++) {
    if (!isAllowed[groupOf[place] ?? 0]) continue;
    if (search) {
      const start = starts[place] ?? 0;
      if (nextMatch < start) nextMatch = text.indexOf(search, start);
      if (nextMatch < 0) break;
      if (nextMatch >= (starts[place + 1] ?? 0)) continue;
    }
    found[count++] = place;
  }
  return found.subarray(0, count);
}

export function idsAt({ ids }: Inventory, places: Uint32Array): string[] {
  return Array.from(places, (place) => ids[place] ?? '');
}

/** How many of these places come up to this name and id, in the databases' order of bytes. */
export function countUpTo(
  { ids, text, starts, nameLengths }: Inventory,
  places: Uint32Array,
  position: [string, string],
): number {
  const isAfter = (place: number): boolean => {
    const start = starts[place] ?? 0;
    const own = text.slice(start, start + (nameLengths[place] ?? 0));
    return sortsAfter([own, ids[place] ?? ''], position);
  };
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isAfter(places[middle] ?? 0)) high = middle;
    else low = middle + 1;
  }
  return low;
}
