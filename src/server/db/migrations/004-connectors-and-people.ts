import type { CreateTableBuilder } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, primary, required } from './columns.ts';

export async function addConnectorsAndPeople(
  db: ServerDb,
  dialect: Database['dialect'],
): Promise<void> {
  const key = keyType(dialect);
  const owned = (name: string): CreateTableBuilder<string, string> =>
    db.schema.createTable(name).addColumn('company_id', 'text', partOf('companies'));
  const tables = [
    db.schema
      .createTable('oauth_apps')
      .addColumn('id', 'text', primary)
      .addColumn('vendor', 'text', required)
      .addColumn('reach', 'text', required)
      .addColumn('owner_id', 'text', (column) =>
        column.references('companies.id').onDelete('cascade'),
      )
      .addColumn('client_id', 'text', required)
      .addColumn('tenant', 'text', required)
      .addColumn('secret', 'text'),
    owned('sign_in_attempts')
      .addColumn('id', 'text', required)
      .addColumn('source_id', 'text')
      .addColumn('error', 'text')
      .addColumn('pending', 'text')
      .addColumn('created_at', 'bigint', required)
      .addPrimaryKeyConstraint('sign_in_attempts_key', ['company_id', 'id']),
    owned('consent_links')
      .addColumn('tenant', 'text', required)
      .addColumn('url', 'text', required)
      .addColumn('created_at', 'bigint', required)
      .addPrimaryKeyConstraint('consent_links_key', ['company_id', 'tenant']),
    owned('refresh_leases')
      .addColumn('source_id', 'text', (column) => partOf('sources')(column).primaryKey())
      .addColumn('claim', 'text', required)
      .addColumn('lease_until', 'bigint', required),
    owned('rosters')
      .addColumn('source_id', 'text', (column) => partOf('sources')(column).primaryKey())
      .addColumn('is_listed', 'integer', required)
      .addColumn('domains', 'text', required)
      .addColumn('revision', 'bigint', required),
    owned('person_accounts')
      .addColumn('id', 'text', primary)
      .addColumn('source_id', 'text', partOf('sources'))
      .addColumn('facts', 'text', required),
    owned('account_choices')
      .addColumn('id', 'text', primary)
      .addColumn('is_pinned', 'integer', required)
      .addColumn('linked_to', 'text')
      .addColumn('last_owner', 'text')
      .addColumn('is_hidden', 'integer', required),
    owned('people')
      .addColumn('id', key, primary)
      .addColumn('name_key', key, required)
      .addColumn('search', 'text', required)
      .addColumn('is_hidden', 'integer', required)
      .addColumn('status', 'integer', required)
      .addColumn('last_seen', 'bigint', required)
      .addColumn('password_age', 'integer', required)
      .addColumn('risk_score', 'integer', required)
      .addColumn('opportunities', 'integer', required)
      .addColumn('mfa_enabled', 'integer', required)
      .addColumn('detail', 'text', required),
    owned('people_summaries')
      .addColumn('made_from', 'text', required)
      .addColumn('metrics', 'text', required)
      .addPrimaryKeyConstraint('people_summaries_key', ['company_id']),
    owned('mfa_days')
      .addColumn('day', key, required)
      .addColumn('total', 'integer', required)
      .addColumn('enabled', 'integer', required)
      .addColumn('unknown', 'integer', required)
      .addPrimaryKeyConstraint('mfa_days_key', ['company_id', 'day']),
  ];
  for (const table of tables) await table.execute();

  const indexes: [table: string, ...columns: string[]][] = [
    ['rosters', 'company_id'],
    ['person_accounts', 'company_id', 'source_id'],
    ['person_accounts', 'source_id'],
    ['account_choices', 'company_id'],
    ['people', 'company_id', 'is_hidden', 'name_key', 'id'],
    ['people', 'company_id', 'is_hidden', 'status'],
  ];
  for (const [table, ...columns] of indexes) {
    await db.schema
      .createIndex(`${table}_by_${columns.join('_')}`)
      .on(table)
      .columns(columns)
      .execute();
  }
  await db.schema
    .createIndex('people_by_risk')
    .on('people')
    .columns(['company_id', 'is_hidden', 'risk_score desc', 'name_key', 'id'])
    .execute();
}
