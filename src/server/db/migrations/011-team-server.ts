import { sql } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, primary, required } from './columns.ts';

export async function addTeamServer(db: ServerDb, dialect: Database['dialect']): Promise<void> {
  await db.schema
    .createTable('rate_limits')
    .addColumn('id', 'text', primary)
    .addColumn('attempts', 'integer', required)
    .addColumn('resets_at', 'bigint', required)
    .execute();
  await db.schema
    .createTable('sso_identities')
    .addColumn('id', 'text', primary)
    .addColumn('user_id', 'text', partOf('users'))
    .addColumn('issuer', 'text', required)
    .addUniqueConstraint('sso_one_per_issuer', ['user_id', 'issuer'])
    .execute();

  await db.schema.dropIndex('findings_by_source_id_rule_code_state').execute();
  await db.schema
    .alterTable('findings')
    .addColumn('asset_name_search', keyType(dialect), (column) => column.notNull().defaultTo(''))
    .execute();
  await sql`update findings set asset_name_search = assets.name_search from assets where assets.id = findings.asset_id`.execute(
    db,
  );
  await db.schema
    .createIndex('findings_in_name_order')
    .on('findings')
    .columns(['source_id', 'rule_code', 'state', 'asset_name_search', 'asset_id'])
    .execute();
}
