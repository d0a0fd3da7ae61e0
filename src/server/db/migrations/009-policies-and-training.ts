import type { CreateTableBuilder } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { partOf, primary, required } from './columns.ts';

export async function addPoliciesAndTraining(
  db: ServerDb,
  dialect: Database['dialect'],
): Promise<void> {
  const table = (name: string): CreateTableBuilder<string, string> =>
    db.schema.createTable(name).addColumn('company_id', 'text', partOf('companies'));
  await table('learning_schedules')
    .addColumn('due_at', 'bigint', required)
    .addPrimaryKeyConstraint('learning_schedules_key', ['company_id'])
    .execute();
  await table('training_policies')
    .addColumn('answers', 'text', required)
    .addColumn('is_gap_told', 'integer', required)
    .addPrimaryKeyConstraint('training_policies_key', ['company_id'])
    .execute();
  await table('lesson_dates')
    .addColumn('lesson', 'text', required)
    .addColumn('round', 'integer', required)
    .addColumn('start_at', 'bigint')
    .addColumn('opens_at', 'bigint')
    .addPrimaryKeyConstraint('lesson_dates_key', ['company_id', 'lesson'])
    .execute();
  await table('lesson_videos')
    .addColumn('lesson', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('format', 'text', required)
    .addColumn('bytes', 'integer', required)
    .addColumn('uploaded_at', 'bigint', required)
    .addColumn('content', dialect === 'postgres' ? 'bytea' : 'blob', required)
    .addPrimaryKeyConstraint('lesson_videos_key', ['company_id', 'lesson'])
    .execute();
  await table('learners')
    .addColumn('id', 'text', primary)
    .addColumn('email', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('enrolled_at', 'bigint', required)
    .addColumn('joined_at', 'bigint')
    .addColumn('removed_at', 'bigint')
    .addColumn('reminded_at', 'bigint')
    .addColumn('told', 'text', required)
    .execute();
  await table('lesson_records')
    .addColumn('id', 'text', primary)
    .addColumn('learner_id', 'text', partOf('learners'))
    .addColumn('lesson', 'text', required)
    .addColumn('round', 'integer', required)
    .addColumn('position', 'integer', required)
    .addColumn('watched_at', 'bigint')
    .addColumn('answers', 'text', required)
    .addColumn('attempts', 'integer', required)
    .addColumn('score', 'integer')
    .addColumn('passed_at', 'bigint')
    .addColumn('due_at', 'bigint')
    .execute();
  await table('policies')
    .addColumn('id', 'text', primary)
    .addColumn('template_key', 'text')
    .addColumn('title', 'text', required)
    .addColumn('body', 'text', required)
    .addColumn('revision', 'integer', required)
    .addColumn('version', 'integer', required)
    .addColumn('has_changes', 'integer', required)
    .addColumn('is_archived', 'integer', required)
    .addColumn('is_for_everyone', 'integer', required)
    .addColumn('review_months', 'integer', required)
    .addColumn('review_at', 'bigint')
    .addColumn('remind_at', 'bigint')
    .execute();
  await table('policy_versions')
    .addColumn('policy_id', 'text', partOf('policies'))
    .addColumn('version', 'integer', required)
    .addColumn('title', 'text', required)
    .addColumn('body', 'text', required)
    .addColumn('note', 'text', required)
    .addColumn('published_by', 'text', required)
    .addColumn('published_at', 'bigint', required)
    .addPrimaryKeyConstraint('policy_versions_key', ['policy_id', 'version'])
    .execute();
  await table('policy_readers')
    .addColumn('id', 'text', primary)
    .addColumn('policy_id', 'text', partOf('policies'))
    .addColumn('email', 'text', required)
    .addColumn('told_version', 'integer', required)
    .addColumn('reminded_at', 'bigint')
    .execute();
  await table('policy_acknowledgements')
    .addColumn('policy_id', 'text', partOf('policies'))
    .addColumn('version', 'integer', required)
    .addColumn('email', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('at', 'bigint', required)
    .addPrimaryKeyConstraint('policy_acknowledgements_key', ['policy_id', 'email', 'version'])
    .execute();
  for (const [name, column] of [
    ['learning_schedules', 'due_at'],
    ['learners', 'company_id'],
    ['lesson_records', 'company_id'],
    ['lesson_records', 'learner_id'],
    ['policies', 'company_id'],
    ['policy_readers', 'policy_id'],
    ['policy_acknowledgements', 'company_id'],
  ] as const) {
    await db.schema.createIndex(`${name}_by_${column}`).on(name).column(column).execute();
  }
}
