import type { CreateTableBuilder } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, primary, required } from './columns.ts';

export async function createFirstTables(db: ServerDb, dialect: Database['dialect']): Promise<void> {
  const key = keyType(dialect);
  const ofCompany = (name: string): CreateTableBuilder<string, string> =>
    db.schema.createTable(name).addColumn('company_id', key, partOf('companies'));
  const ofSource = (name: string): CreateTableBuilder<string, string> =>
    ofCompany(name).addColumn('source_id', key, partOf('sources'));

  const tables = [
    db.schema
      .createTable('companies')
      .addColumn('id', key, primary)
      .addColumn('name', 'text', required)
      .addColumn('name_key', key, (column) => column.unique())
      .addColumn('is_sample', 'integer', required)
      .addColumn('aws_external_id', 'text', required)
      .addColumn('created_at', 'bigint', required),
    db.schema
      .createTable('users')
      .addColumn('id', key, primary)
      .addColumn('email', key, (column) => column.unique())
      .addColumn('password_hash', 'text')
      .addColumn('first_name', 'text', required)
      .addColumn('last_name', 'text', required)
      .addColumn('job_title', 'text', required)
      .addColumn('home_company_id', key, partOf('companies'))
      .addColumn('is_operator', 'integer', required)
      .addColumn('created_at', 'bigint', required),
    ofCompany('memberships')
      .addColumn('user_id', key, partOf('users'))
      .addColumn('role', 'text', required)
      .addPrimaryKeyConstraint('memberships_key', ['user_id', 'company_id']),
    db.schema
      .createTable('sessions')
      .addColumn('id', key, primary)
      .addColumn('user_id', key, partOf('users'))
      .addColumn('kind', 'text', required)
      .addColumn('token_hash', key, (column) => column.notNull().unique())
      .addColumn('created_at', 'bigint', required)
      .addColumn('last_used_at', 'bigint', required),
    ofCompany('sources')
      .addColumn('id', key, primary)
      .addColumn('platform', key, required)
      .addColumn('account_id', key, required)
      .addColumn('name', 'text', required)
      .addColumn('settings', 'text', required)
      .addColumn('secret', 'text')
      .addColumn('scan_every_hours', 'integer', required)
      .addColumn('next_scan_at', 'bigint')
      .addColumn('last_scan_at', 'bigint')
      .addColumn('last_report', 'text')
      .addColumn('last_error', 'text')
      .addColumn('asset_count', 'integer', required)
      .addColumn('revision', 'integer', required)
      .addColumn('created_at', 'bigint', required)
      .addUniqueConstraint('sources_account', ['company_id', 'platform', 'account_id']),
    ofSource('assets')
      .addColumn('id', key, primary)
      .addColumn('external_id', 'text', required)
      .addColumn('resource', 'text', required)
      .addColumn('kind', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('name_search', key, required)
      .addColumn('resource_search', key, required)
      .addColumn('region', 'text')
      .addColumn('facts', 'text', required)
      .addColumn('provider_created_at', 'bigint')
      .addColumn('first_seen_at', 'bigint', required)
      .addColumn('observed_at', 'bigint', required)
      .addColumn('is_gone', 'integer', required),
    ofSource('findings')
      .addColumn('id', key, primary)
      .addColumn('rule_code', key, required)
      .addColumn('asset_id', key, required)
      .addColumn('state', 'text', required)
      .addColumn('evidence', 'text', required)
      .addColumn('exposure', 'text', required)
      .addColumn('gap', 'text')
      .addColumn('gap_cause', 'text')
      .addColumn('state_since', 'bigint', required)
      .addColumn('fixed_at', 'bigint')
      .addColumn('observed_at', 'bigint', required),
    ofSource('exemptions')
      .addColumn('id', key, primary)
      .addColumn('rule_code', key, required)
      .addColumn('asset_id', key, required)
      .addColumn('reason', 'text', required)
      .addColumn('user_id', key)
      .addColumn('first_name', 'text', required)
      .addColumn('last_name', 'text', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('expires_at', 'bigint'),
    ofSource('events')
      .addColumn('id', key, primary)
      .addColumn('asset_id', key, required)
      .addColumn('rule_code', key)
      .addColumn('subject', 'text', required)
      .addColumn('before', 'text')
      .addColumn('after', 'text')
      .addColumn('user_id', key)
      .addColumn('at', 'bigint', required),
    ofSource('opportunities')
      .addColumn('id', key, primary)
      .addColumn('rule_code', key, required)
      .addColumn('total', 'integer', required)
      .addColumn('failing', 'integer', required)
      .addColumn('passing', 'integer', required)
      .addColumn('exempted', 'integer', required)
      .addColumn('unknown', 'integer', required)
      .addColumn('blind', 'integer', required)
      .addColumn('exposure', 'text', required)
      .addColumn('resources', 'text', required)
      .addColumn('first_seen_at', 'bigint', required)
      .addColumn('opened_at', 'bigint'),
    ofSource('daily_counts')
      .addColumn('day', key, required)
      .addColumn('counts', 'text', required)
      .addPrimaryKeyConstraint('daily_counts_key', ['source_id', 'day']),
    ofSource('jobs')
      .addColumn('id', key, primary)
      .addColumn('claim', 'text')
      .addColumn('lease_until', 'bigint', required)
      .addColumn('attempts', 'integer', required)
      .addColumn('created_at', 'bigint', required)
      .addUniqueConstraint('jobs_one_per_source', ['source_id']),
    ofCompany('remediation_votes')
      .addColumn('rule_code', key, required)
      .addColumn('user_id', key, partOf('users'))
      .addColumn('vote', 'text', required)
      .addPrimaryKeyConstraint('remediation_votes_key', ['company_id', 'rule_code', 'user_id']),
    ofCompany('feedback')
      .addColumn('id', key, primary)
      .addColumn('user_id', key, required)
      .addColumn('rule_code', key, required)
      .addColumn('opportunity_name', 'text', required)
      .addColumn('remediation_type', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('email', 'text', required)
      .addColumn('message', 'text', required)
      .addColumn('created_at', 'bigint', required),
  ];
  for (const table of tables) await table.execute();

  const indexes: [table: string, ...columns: string[]][] = [
    ['memberships', 'company_id'],
    ['sessions', 'user_id'],
    ['sources', 'next_scan_at'],
    ['assets', 'source_id', 'kind'],
    ['assets', 'company_id', 'name_search', 'id'],
    ['findings', 'source_id', 'rule_code', 'state'],
    ['findings', 'asset_id'],
    ['exemptions', 'source_id', 'rule_code'],
    ['exemptions', 'expires_at'],
    ['events', 'source_id', 'at'],
    ['opportunities', 'company_id', 'source_id'],
    ['feedback', 'company_id', 'created_at'],
  ];
  for (const [table, ...columns] of indexes) {
    const name = `${table}_by_${columns.join('_')}`;
    await db.schema.createIndex(name).on(table).columns(columns).execute();
  }
}
