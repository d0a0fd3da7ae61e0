import { changeAssets, type AssetFilter } from '../../shared/contract/assets.ts';
import { CRITICALITIES } from '../../shared/domain/criticality.ts';
import { AppError } from '../app-error.ts';
import { batches } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { recount } from '../store/recount.ts';
import { requireEntity } from './entities.ts';
import { idsAt, matching, readInventory } from './inventory.ts';

async function requireAll(db: CompanyDb, ids: readonly string[]): Promise<string[]> {
  const wanted = [...new Set(ids)];
  const rows = await db.selectFrom('assets').select('id').where('id', 'in', wanted).execute();
  if (rows.length === wanted.length) return wanted;
  throw new AppError('NOT_FOUND', 'Some of these assets no longer exist, so nothing was changed.');
}

async function idsMatching(
  db: CompanyDb,
  companyId: string,
  filter: AssetFilter,
): Promise<string[]> {
  const inventory = await readInventory(db, companyId);
  return idsAt(inventory, await matching(db, inventory, filter));
}

/** Owners and criticality count in the ranking, so what these assets fail is counted again. */
async function mark(
  db: CompanyDb,
  ids: readonly string[],
  marks: Partial<Omit<Row<'asset_marks'>, 'id'>>,
  now: number,
): Promise<void> {
  const failing = [];
  for (const batch of batches(ids)) {
    await db
      .insertInto('asset_marks')
      .values(batch.map((id) => ({ id, ...marks })))
      .onConflict((conflict) => conflict.column('id').doUpdateSet(marks))
      .execute();
    failing.push(
      await db
        .selectFrom('findings')
        .select(['source_id', 'rule_code'])
        .distinct()
        .where('asset_id', 'in', batch)
        .where('state', '=', 'fail')
        .execute(),
    );
  }
  await recount(db, failing.flat(), now);
  await refreshSummary(db, now);
}

const change = handle(changeAssets, (input, { tenant, company, audit }) =>
  tenant.write(async (db, tx) => {
    const { addEntityId, removeEntityId, owner, criticality } = input;
    if (Boolean(input.ids) === Boolean(input.filter)) {
      throw new AppError('INVALID_INPUT', 'Give either ids or a filter.', { field: 'ids' });
    }
    const ids = input.ids
      ? await requireAll(db, input.ids)
      : await idsMatching(db, company.id, input.filter ?? {});
    const changes = [];
    if (addEntityId !== undefined) {
      changes.push(`added to ${(await requireEntity(db, addEntityId)).name}`);
      for (const batch of batches(ids)) {
        await db
          .insertInto('asset_entities')
          .values(batch.map((asset_id) => ({ asset_id, entity_id: addEntityId })))
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    }
    if (removeEntityId !== undefined) {
      changes.push(`removed from ${(await requireEntity(db, removeEntityId)).name}`);
      const members = db.deleteFrom('asset_entities').where('entity_id', '=', removeEntityId);
      for (const batch of batches(ids)) await members.where('asset_id', 'in', batch).execute();
    }
    if (owner !== undefined) changes.push(`owner ${owner || 'cleared'}`);
    if (criticality !== undefined) changes.push(`criticality ${criticality ?? 'cleared'}`);
    if (changes.length === 0) throw new AppError('INVALID_INPUT', 'Say what to change.');
    const marks = {
      ...(owner !== undefined && { owner: owner?.toWellFormed() || null }),
      ...(criticality !== undefined && {
        criticality: criticality && CRITICALITIES.indexOf(criticality),
      }),
    };
    if (Object.keys(marks).length > 0) await mark(db, ids, marks, tx.now);
    const assets = ids.length === 1 ? '1 asset' : `${ids.length} assets`;
    await audit(tx, 'assets.changed', `Changed ${assets}: ${changes.join(', ')}.`);
    return { changed: ids.length };
  }),
);

export const assetChangeHandlers = [change];
