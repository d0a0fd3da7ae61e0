import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, required } from './columns.ts';

export async function addImports(db: ServerDb, dialect: Database['dialect']): Promise<void> {
  const key = keyType(dialect);
  await db.schema
    .createTable('imported_rules')
    .addColumn('company_id', key, partOf('companies'))
    .addColumn('code', key, required)
    .addColumn('platform', key, required)
    .addColumn('priority', 'integer', required)
    .addColumn('title', 'text', required)
    .addColumn('texts', 'text', required)
    .addColumn('made_at', 'bigint', required)
    .addPrimaryKeyConstraint('imported_rules_key', ['company_id', 'code'])
    .execute();
  await db.schema
    .createTable('imports')
    .addColumn('company_id', key, partOf('companies'))
    .addColumn('source_id', key, partOf('sources'))
    .addColumn('place', 'integer', required)
    .addColumn('made_at', 'bigint', required)
    .addColumn('digest', 'text', required)
    .addPrimaryKeyConstraint('imports_key', ['source_id', 'place'])
    .execute();
}
