import type { ScannedAsset } from '../../scanner/engine/result.ts';
import type { Asset } from '../../shared/contract/assets.ts';
import { AppError } from '../app-error.ts';
import { kindInfo } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { sourceName } from '../sources/queries.ts';
import { factsColumn } from '../store/columns.ts';
import { readMarks, type Marks } from './entities.ts';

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
  marks: Marks,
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
    integrationResources: [{ integration_id: row.source_id, resource_id: row.resource }],
    platform: source.platform,
    type: row.kind,
    resource_type_name: kind.name,
    resource_type_description: kind.description,
    region: row.region,
    ct: isoTime(row.provider_created_at ?? row.first_seen_at),
    isCreationKnown: row.provider_created_at !== null,
    ...marks,
    detailed_value: { ...facts, Ports: kind.openPorts?.(facts) },
  };
}

export function requireAsset(db: CompanyDb, id: string): Promise<Row<'assets'>> {
  return db
    .selectFrom('assets')
    .selectAll()
    .where('id', '=', id)
    .where('is_gone', '=', 0)
    .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'This asset no longer exists.'));
}

/** At most one batch of assets, in the order given. */
export async function readAssetViews(
  db: CompanyDb,
  ids: readonly string[],
  sources: ReadonlyMap<string, Row<'sources'>>,
): Promise<Asset[]> {
  if (ids.length === 0) return [];
  const rows = await db.selectFrom('assets').selectAll().where('id', 'in', ids).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  const marksOf = await readMarks(db, ids);
  return ids.flatMap((id) => {
    const row = byId.get(id);
    const source = row && sources.get(row.source_id);
    return row && source ? assetView(row, source, marksOf(id)) : [];
  });
}
