import type { Asset } from '../../shared/contract/assets.ts';
import type { Entity } from '../../shared/contract/entities.ts';
import { CRITICALITIES } from '../../shared/domain/criticality.ts';
import { AppError } from '../app-error.ts';
import { byName } from '../by-name.ts';
import { batches } from '../db/batches.ts';
import type { CompanyDb } from '../db/tenant.ts';

export type Marks = Pick<Asset, 'entities' | 'owner' | 'criticality'>;

export async function readEntities(db: CompanyDb, onlyId?: string): Promise<Entity[]> {
  const all = db
    .selectFrom('entities')
    .leftJoin('asset_entities', 'asset_entities.entity_id', 'entities.id')
    .leftJoin('assets', (join) =>
      join.onRef('assets.id', '=', 'asset_entities.asset_id').on('assets.is_gone', '=', 0),
    )
    .select([
      'entities.id',
      'entities.name',
      ({ fn }) => fn.count<number>('assets.id').as('assets'),
    ])
    .groupBy(['entities.id', 'entities.name']);
  const rows = await (onlyId === undefined ? all : all.where('entities.id', '=', onlyId)).execute();
  return rows.toSorted(byName);
}

export async function requireEntity(db: CompanyDb, id: string): Promise<Entity> {
  const [entity] = await readEntities(db, id);
  if (entity) return entity;
  throw new AppError('NOT_FOUND', 'This entity no longer exists.');
}

/** Gives the entities, owner and criticality of each of these assets, by its id. */
export async function readMarks(
  db: CompanyDb,
  assetIds: readonly string[],
): Promise<(id: string) => Marks> {
  const marks = [];
  const memberships = [];
  for (const ids of batches(assetIds)) {
    marks.push(
      ...(await db.selectFrom('asset_marks').selectAll().where('id', 'in', ids).execute()),
    );
    memberships.push(
      await db
        .selectFrom('asset_entities')
        .innerJoin('entities', 'entities.id', 'asset_entities.entity_id')
        .select(['asset_id', 'entities.id', 'entities.name'])
        .where('asset_id', 'in', ids)
        .execute(),
    );
  }
  const marksById = new Map(marks.map((row) => [row.id, row]));
  const entitiesById = Map.groupBy(memberships.flat(), ({ asset_id }) => asset_id);
  return (assetId) => ({
    entities: (entitiesById.get(assetId) ?? [])
      .map(({ id, name }) => ({ id, name }))
      .toSorted(byName),
    owner: marksById.get(assetId)?.owner ?? null,
    criticality: CRITICALITIES[marksById.get(assetId)?.criticality ?? -1] ?? null,
  });
}
