import type { CreateTableBuilder } from 'kysely';
import type { ServerDb } from '../database.ts';
import { partOf, primary, required } from './columns.ts';

export async function addEntitiesAndOwners(db: ServerDb): Promise<void> {
  const owned = (name: string): CreateTableBuilder<string, string> =>
    db.schema.createTable(name).addColumn('company_id', 'text', partOf('companies'));
  const steps = [
    owned('entities')
      .addColumn('id', 'text', primary)
      .addColumn('name', 'text', required)
      .addColumn('name_key', 'text', required)
      .addUniqueConstraint('entities_by_name', ['company_id', 'name_key']),
    owned('asset_entities')
      .addColumn('entity_id', 'text', partOf('entities'))
      .addColumn('asset_id', 'text', partOf('assets'))
      .addPrimaryKeyConstraint('asset_entities_key', ['entity_id', 'asset_id']),
    db.schema.createIndex('asset_entities_by_asset_id').on('asset_entities').column('asset_id'),
    owned('asset_marks')
      .addColumn('id', 'text', (column) => partOf('assets')(column).primaryKey())
      .addColumn('owner', 'text')
      .addColumn('criticality', 'integer'),
    db.schema.alterTable('opportunities').addColumn('criticality', 'integer'),
    db.schema
      .alterTable('opportunities')
      .addColumn('owned', 'integer', (column) => column.notNull().defaultTo(0)),
  ];
  for (const step of steps) await step.execute();
}
