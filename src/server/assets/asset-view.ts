import type { ScannedAsset } from '../../scanner/engine/result.ts';
import type { Asset } from '../../shared/contract/assets.ts';
import { kindInfo } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import { isoTime } from '../iso-time.ts';
import { sourceName } from '../sources/queries.ts';
import { factsColumn } from '../store/columns.ts';

export function scannedAssetOf(row: Row<'assets'>): ScannedAsset {
  return {
    externalId: row.external_id,
    resource: row.resource,
    kind: row.kind,
    name: row.name,
    region: row.region,
    createdAt: row.provider_created_at,
    facts: factsColumn.read(row.facts),
  };
}

export function assetView(
  row: Row<'assets'>,
  source: Pick<Row<'sources'>, 'platform' | 'account_id' | 'name'>,
): Asset {
  const kind = kindInfo(source.platform, row.kind);
  const facts = factsColumn.read(row.facts);
  return {
    id: row.id,
    name: row.name,
    external_id: row.external_id,
    resource_id: row.resource,
    account_id: source.account_id,
    account_name: sourceName(source),
    integration_id: row.source_id,
    platform: source.platform,
    type: row.kind,
    resource_type_name: kind.name,
    resource_type_description: kind.description,
    region: row.region,
    ct: isoTime(row.provider_created_at ?? row.first_seen_at),
    isCreationKnown: row.provider_created_at !== null,
    detailed_value: { ...facts, Ports: kind.openPorts?.(facts) },
  };
}
