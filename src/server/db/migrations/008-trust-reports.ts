import type { CreateTableBuilder } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, primary, required } from './columns.ts';

export async function addTrustReports(db: ServerDb, dialect: Database['dialect']): Promise<void> {
  const key = keyType(dialect);
  const { schema } = db;
  const ofCompany = (name: string): CreateTableBuilder<string, string> =>
    schema.createTable(name).addColumn('company_id', key, partOf('companies'));
  const steps = [
    schema.alterTable('memberships').addColumn('ends_at', 'bigint'),
    schema.alterTable('invites').addColumn('access_ends_at', 'bigint'),
    schema
      .alterTable('trust_shares')
      .addColumn('user_id', key, (column) => column.references('users.id').onDelete('cascade')),
    schema.alterTable('trust_shares').addColumn('reader_company_id', key),
    schema.alterTable('trust_shares').addColumn('token_hash', 'text'),
    schema.alterTable('trust_shares').addColumn('is_mailed', 'integer'),
    schema
      .createTable('proven_emails')
      .addColumn('user_id', key, (column) => partOf('users')(column).primaryKey()),
    ofCompany('trust_requests')
      .addColumn('email', key, required)
      .addColumn('user_id', key, partOf('users'))
      .addColumn('reader_company_id', key, partOf('companies'))
      .addColumn('asked_email', 'text', required)
      .addColumn('requested_at', 'bigint', required)
      .addColumn('rejected_at', 'bigint')
      .addPrimaryKeyConstraint('trust_requests_key', ['company_id', 'email']),
    ofCompany('trust_settings')
      .addColumn('shows_names', 'integer', required)
      .addPrimaryKeyConstraint('trust_settings_key', ['company_id']),
    ofCompany('trust_comments')
      .addColumn('id', key, primary)
      .addColumn('rule_code', 'text', required)
      .addColumn('reader_id', 'text')
      .addColumn('author', 'text', required)
      .addColumn('author_company', 'text', required)
      .addColumn('is_from_owner', 'integer', required)
      .addColumn('text', 'text', required)
      .addColumn('created_at', 'bigint', required),
    ofCompany('trust_views')
      .addColumn('id', key, primary)
      .addColumn('email', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('company_name', 'text', required)
      .addColumn('what', 'text', required)
      .addColumn('at', 'bigint', required),
    ofCompany('trust_documents')
      .addColumn('id', key, primary)
      .addColumn('name', 'text', required)
      .addColumn('format', 'text', required)
      .addColumn('bytes', 'integer', required)
      .addColumn('uploaded_by', 'text', required)
      .addColumn('uploaded_at', 'bigint', required)
      .addColumn('content', dialect === 'postgres' ? 'bytea' : 'blob', required),
    ofCompany('report_schedules')
      .addColumn('recipients', 'text', required)
      .addColumn('shows_names', 'integer', required)
      .addColumn('user_id', 'text', required)
      .addColumn('next_at', 'bigint')
      .addColumn('owed', 'text')
      .addColumn('attempts', 'integer', required)
      .addColumn('last_sent_at', 'bigint')
      .addColumn('last_error', 'text')
      .addPrimaryKeyConstraint('report_schedules_key', ['company_id']),
  ];
  for (const step of steps) await step.execute();

  const indexes: [table: string, ...columns: string[]][] = [
    ['memberships', 'ends_at'],
    ['report_schedules', 'next_at'],
    ['trust_shares', 'user_id'],
    ['trust_requests', 'user_id'],
    ['trust_comments', 'company_id', 'created_at'],
    ['trust_views', 'company_id', 'at'],
    ['trust_documents', 'company_id'],
  ];
  for (const [table, ...columns] of indexes) {
    await schema
      .createIndex(`${table}_by_${columns.join('_')}`)
      .on(table)
      .columns(columns)
      .execute();
  }
}
