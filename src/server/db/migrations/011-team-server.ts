import type { ServerDb } from '../database.ts';
import { partOf, primary, required } from './columns.ts';

export async function addTeamServer(db: ServerDb): Promise<void> {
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
}
