import type { AssetFilter } from '../../shared/contract/assets.ts';
import { isInGroupFilter, type AssetGroup } from '../../shared/domain/asset-filter.ts';
import { searchKey } from '../../shared/domain/search-key.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { readSources } from '../sources/queries.ts';

/** Of all companies together. One larger company is still kept, alone. */
const MOST_ASSETS_KEPT = 400_000;

interface Entry {
  id: string;
  /** Lower-cased name and resource id, on two lines. */
  text: string;
  nameLength: number;
  group: Group;
}

interface Group extends AssetGroup {
  entries: number;
}

/**
 * A company's assets in name order, in memory. Text can match anywhere in a name, which no index of
 * either database serves; a pass over this takes a few milliseconds for 100,000 assets.
 */
export interface Inventory {
  sources: Map<string, Row<'sources'>>;
  entries: Entry[];
  groups: Group[];
}

/** By the ids and revisions of the sources, oldest use first. */
const kept = new Map<string, Omit<Inventory, 'sources'> & { version: string }>();

export async function readInventory(db: CompanyDb, companyId: string): Promise<Inventory> {
  // The built-in source only repeats the accounts of the others.
  const own = (await readSources(db)).filter(({ platform }) => platform !== 'PARAPET');
  const sources = new Map(own.map((source) => [source.id, source]));
  const version = own
    .map(({ id, revision, last_scan_at }) => `${id} ${revision} ${last_scan_at}`)
    .join();
  const earlier = kept.get(companyId);
  const inventory =
    earlier?.version === version ? earlier : { version, ...(await load(db, sources)) };
  kept.delete(companyId);
  let size = [...kept.values(), inventory].reduce((sum, { entries }) => sum + entries.length, 0);
  for (const [id, { entries }] of kept) {
    if (size <= MOST_ASSETS_KEPT) break;
    kept.delete(id);
    size -= entries.length;
  }
  kept.set(companyId, inventory);
  return { ...inventory, sources };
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
  const groups = new Map<string, Group>();
  const entries: Entry[] = [];
  for (const { id, source_id, kind, region, name_search, resource_search } of rows) {
    const platform = sources.get(source_id)?.platform;
    if (!platform) continue;
    const key = `${source_id} ${kind} ${region}`;
    const group = groups.get(key) ?? {
      platform,
      integration_id: source_id,
      type: kind,
      region,
      entries: 0,
    };
    groups.set(key, group);
    group.entries += 1;
    entries.push({
      id,
      group,
      text: [name_search, resource_search].join('\n'),
      nameLength: name_search.length,
    });
  }
  return { entries, groups: [...groups.values()] };
}

export async function matching(
  db: CompanyDb,
  { entries, groups }: Inventory,
  filter: AssetFilter,
): Promise<Entry[]> {
  const search = searchKey(filter.search ?? '');
  const allowed = new Set(groups.filter((group) => isInGroupFilter(group, filter)));
  let found =
    allowed.size === groups.length ? entries : entries.filter(({ group }) => allowed.has(group));
  if (search) found = found.filter(({ text }) => text.includes(search));
  if (!filter.entityId) return found;
  const rows = await db
    .selectFrom('asset_entities')
    .select('asset_id')
    .where('entity_id', '=', filter.entityId)
    .execute();
  const members = new Set(rows.map(({ asset_id }) => asset_id));
  return found.filter(({ id }) => members.has(id));
}

/** The place of the first entry after this name and id, in the databases' order of bytes. */
export function placeAfter(entries: readonly Entry[], [name, id]: [string, string]): number {
  const compare = (entry: Entry): number =>
    Buffer.compare(Buffer.from(entry.text.slice(0, entry.nameLength)), Buffer.from(name)) ||
    Buffer.compare(Buffer.from(entry.id), Buffer.from(id));
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const entry = entries[middle];
    if (entry && compare(entry) > 0) high = middle;
    else low = middle + 1;
  }
  return low;
}
