import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, primary, required } from './columns.ts';

export async function addSavedFilters(db: ServerDb, dialect: Database['dialect']): Promise<void> {
  const key = keyType(dialect);
  await db.schema
    .createTable('saved_filters')
    .addColumn('id', key, primary)
    .addColumn('user_id', key, partOf('users'))
    .addColumn('page', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('query', 'text', required)
    .addColumn('only_in', key)
    .execute();
  await db.schema
    .createIndex('saved_filters_by_user')
    .on('saved_filters')
    .column('user_id')
    .execute();
}
