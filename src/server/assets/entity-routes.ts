import {
  createEntity,
  deleteEntity,
  getEntity,
  listAssetEntities,
  listEntities,
  renameEntity,
} from '../../shared/contract/entities.ts';
import { AppError } from '../app-error.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { requireAsset } from './asset-view.ts';
import { readEntities, readMarks, requireEntity } from './entities.ts';

const MOST_ENTITIES = 1000;

async function freeName(
  db: CompanyDb,
  name: string,
  ownId?: string,
): Promise<{ name: string; name_key: string }> {
  const name_key = name.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').toWellFormed();
  const rival = await db
    .selectFrom('entities')
    .selectAll()
    .where('name_key', '=', name_key)
    .executeTakeFirst();
  if (!rival || rival.id === ownId) return { name: name.toWellFormed(), name_key };
  throw new AppError('CONFLICT', `There is already an entity named ${rival.name}.`, {
    field: 'name',
  });
}

const list = handle(listEntities, async (_input, { tenant }) => ({
  data: await tenant.read(readEntities),
}));

const ofAsset = handle(listAssetEntities, ({ id }, { tenant }) =>
  tenant.read(async (db) => {
    await requireAsset(db, id);
    return { data: (await readMarks(db, [id]))(id).entities };
  }),
);

const one = handle(getEntity, ({ id }, { tenant }) => tenant.read((db) => requireEntity(db, id)));

const create = handle(createEntity, ({ name }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    if ((await db.selectFrom('entities').select('id').execute()).length >= MOST_ENTITIES) {
      throw new AppError('QUOTA_EXCEED', `A company can have at most ${MOST_ENTITIES} entities.`);
    }
    const id = newId();
    await db
      .insertInto('entities')
      .values({ id, ...(await freeName(db, name)) })
      .execute();
    await audit(tx, 'entity.created', `Created the entity ${name}.`);
    return requireEntity(db, id);
  }),
);

const rename = handle(renameEntity, ({ id, name }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const before = await requireEntity(db, id);
    await db
      .updateTable('entities')
      .set(await freeName(db, name, id))
      .where('id', '=', id)
      .execute();
    await audit(tx, 'entity.renamed', `Renamed the entity ${before.name} to ${name}.`);
    return requireEntity(db, id);
  }),
);

const remove = handle(deleteEntity, ({ id }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const { name } = await requireEntity(db, id);
    await db.deleteFrom('entities').where('id', '=', id).execute();
    await audit(tx, 'entity.deleted', `Deleted the entity ${name}.`);
    return { success: true } as const;
  }),
);

export const entityHandlers = [list, ofAsset, one, create, rename, remove];
