import type { CreateTableBuilder } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { partOf, primary, required } from './columns.ts';

export async function addChecklists(db: ServerDb, dialect: Database['dialect']): Promise<void> {
  const ofSource = (name: string): CreateTableBuilder<string, string> =>
    db.schema
      .createTable(name)
      .addColumn('company_id', 'text', partOf('companies'))
      .addColumn('id', 'text', primary)
      .addColumn('source_id', 'text', partOf('sources'));
  await ofSource('checklist_answers')
    .addColumn('rule_code', 'text', required)
    .addColumn('answer', 'text')
    .addColumn('answered_by', 'text')
    .addColumn('answered_at', 'bigint')
    .addColumn('note', 'text', required)
    .addColumn('evidence', 'text', required)
    .addColumn('audited_user_id', 'text')
    .addColumn('audited_at', 'bigint')
    .execute();
  await ofSource('checklist_files')
    .addColumn('name', 'text', required)
    .addColumn('format', 'text', required)
    .addColumn('bytes', 'integer', required)
    .addColumn('content', dialect === 'postgres' ? 'bytea' : 'blob', required)
    .execute();
  for (const table of ['checklist_answers', 'checklist_files']) {
    await db.schema.createIndex(`${table}_by_source`).on(table).column('source_id').execute();
  }
}
