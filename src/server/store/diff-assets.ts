import type { ScannedAsset } from '../../scanner/engine/result.ts';
import type { Gap } from '../../shared/domain/verdict.ts';
import { findRule } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import { searchKey } from '../db/search.ts';
import { assetId } from '../ids.ts';
import { factsColumn } from './columns.ts';
import { storable, type Scan } from './scan.ts';

type Asset = Row<'assets'>;

export interface Change<Item> {
  before: Item | undefined;
  after: Item;
}

/** What a scan learned of an asset. It has nothing to say of those that are left out. */
export type Sighting = { is: 'seen' } | { is: 'gone' } | { is: 'hidden'; gap: Gap };

export interface AssetDiff {
  changes: Change<Asset>[];
  sightings: Map<string, Sighting>;
}

export function diffAssets(stored: readonly Asset[], scan: Scan): AssetDiff {
  const diff: AssetDiff = { changes: [], sightings: new Map() };
  const unseen = new Map(stored.map((asset) => [asset.id, asset]));
  const only = scan.recheck?.externalId;
  const isNewer = (asset: Asset | undefined): boolean =>
    asset !== undefined && asset.observed_at > scan.startedAt;

  for (const scanned of scan.result.assets) {
    const id = assetId(scan.sourceId, scanned.externalId);
    if (diff.sightings.has(id) || (only !== undefined && scanned.externalId !== only)) continue;
    const before = unseen.get(id);
    unseen.delete(id);
    if (isNewer(before) && before?.is_gone) continue;
    diff.sightings.set(id, { is: 'seen' });
    if (isNewer(before)) continue;
    const after = merged(id, before, scanned, scan);
    // A recheck marks even what it found unchanged, so that an older scan leaves that alone.
    if (scan.recheck || scan.isImport || !sameAsset(before, after))
      diff.changes.push({ before, after });
  }

  const listedKinds = kindsJudged(scan);
  for (const before of unseen.values()) {
    if (before.is_gone || isNewer(before) || !listedKinds.has(before.kind)) continue;
    const hidden = scan.result.hidden.find(
      ({ kind, region, under = '' }) =>
        kind === before.kind &&
        before.external_id.startsWith(under) &&
        (region === null || before.region === null || region === before.region),
    );
    diff.sightings.set(before.id, hidden ? { is: 'hidden', gap: hidden.gap } : { is: 'gone' });
    if (!hidden) {
      diff.changes.push({ before, after: { ...before, is_gone: 1, observed_at: scan.startedAt } });
    }
  }
  return diff;
}

export function kindsJudged(scan: Scan): Set<string> {
  return new Set(scan.result.rules.flatMap((code) => findRule(code)?.asset ?? []));
}

export function sameAsset(before: Asset | undefined, after: Asset): boolean {
  const fields = ['facts', 'name', 'resource', 'region', 'provider_created_at', 'is_gone'] as const;
  return fields.every((field) => before?.[field] === after[field]);
}

/** What this scan could not read keeps its last known value. */
function merged(id: string, before: Asset | undefined, scanned: ScannedAsset, scan: Scan): Asset {
  const known = before?.is_gone ? undefined : before;
  const facts = Object.entries({ ...(known && factsColumn.read(known.facts)), ...scanned.facts });
  const name = storable(scanned.name);
  const resource = storable(scanned.resource);
  return {
    id,
    source_id: scan.sourceId,
    external_id: storable(scanned.externalId),
    resource,
    kind: scanned.kind,
    name,
    name_search: searchKey(name),
    resource_search: searchKey(resource),
    region: scanned.region ?? known?.region ?? null,
    facts: factsColumn.write(Object.fromEntries(facts.toSorted(([a], [b]) => (a < b ? -1 : 1)))),
    provider_created_at: scanned.createdAt ?? known?.provider_created_at ?? null,
    first_seen_at: before?.first_seen_at ?? scan.endedAt,
    observed_at: scan.startedAt,
    is_gone: 0,
  };
}
