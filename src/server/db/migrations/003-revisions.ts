import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, required } from './columns.ts';

export async function addRevisions(db: ServerDb, dialect: Database['dialect']): Promise<void> {
  const key = keyType(dialect);
  await db.schema
    .createTable('revisions')
    .addColumn('company_id', key, partOf('companies'))
    .addColumn('change', key, required)
    .addColumn('stamp', 'text', required)
    .addPrimaryKeyConstraint('revisions_key', ['company_id', 'change'])
    .execute();
  // Two older backups hold different data, so once migrated they must not have equal revisions.
  await sql`insert into revisions (company_id, change, stamp)
    select id, 'migration', cast(${randomUUID()} as text) from companies`.execute(db);
}
