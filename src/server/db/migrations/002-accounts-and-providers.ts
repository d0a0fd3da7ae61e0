import { sql, type ColumnDefinitionBuilder, type CreateTableBuilder } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, primary, required } from './columns.ts';

const orElse =
  (value: string | number) =>
  (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
    column.notNull().defaultTo(value);

export async function addAccountsAndProviders(
  db: ServerDb,
  dialect: Database['dialect'],
): Promise<void> {
  await addColumns(db);
  await addTables(db, dialect);
  const indexes: [table: string, ...columns: string[]][] = [
    ['one_time_tokens', 'user_id', 'purpose'],
    ['provider_links', 'provider_id'],
    ['provider_links', 'client_id'],
    ['provider_links', 'email'],
    ['client_mutes', 'link_id'],
    ['notifications', 'user_id', 'created_at'],
    ['notifications', 'company_id'],
    ['notifications', 'mail_due_at'],
    ['invites', 'company_id'],
    ['audit_log', 'company_id', 'at', 'id'],
    ['exemptions', 'warn_at'],
  ];
  for (const [table, ...columns] of indexes) {
    await db.schema
      .createIndex(`${table}_by_${columns.join('_')}`)
      .on(table)
      .columns(columns)
      .execute();
  }
}

async function addColumns(db: ServerDb): Promise<void> {
  const columns = [
    // People who signed up before there was mail or onboarding are past both.
    ['users', 'is_email_verified', 'integer', orElse(1)],
    ['users', 'guide_keys', 'text', orElse('["welcome","onboarding"]')],
    ['users', 'mfa_method', 'text'],
    ['users', 'totp_secret', 'text'],
    ['users', 'totp_last_step', 'bigint', orElse(0)],
    ['users', 'avatar_id', 'text'],
    ['users', 'invite_id', 'text'],
    ['users', 'entered_client_id', 'text'],
    ['users', 'wants_mail', 'integer', orElse(1)],
    ['users', 'muted_types', 'text', orElse('[]')],
    ['users', 'updated_at', 'bigint'],
    ['companies', 'logo_id', 'text'],
    ['companies', 'employees', 'integer'],
    ['companies', 'default_scan_hours', 'integer', orElse(24)],
    ['companies', 'origin', 'text', orElse('direct')],
    ['companies', 'plan_id', 'text'],
    ['companies', 'subscription_status', 'text', orElse('active')],
    ['companies', 'provider_application', 'text'],
    ['companies', 'application_note', 'text', orElse('')],
    ['sessions', 'name', 'text', orElse('')],
    ['exemptions', 'warn_at', 'bigint'],
  ] as const;
  for (const [table, name, type, build] of columns) {
    await db.schema.alterTable(table).addColumn(name, type, build).execute();
  }
  const weekMs = 7 * 24 * 3_600_000;
  await sql`update exemptions set warn_at = expires_at - ${sql.lit(weekMs)}`.execute(db);
}

async function addTables(db: ServerDb, dialect: Database['dialect']): Promise<void> {
  const key = keyType(dialect);
  const withId = (name: string): CreateTableBuilder<string, string> =>
    db.schema.createTable(name).addColumn('id', key, primary);
  const ofLinkAndUser = (name: string): CreateTableBuilder<string, string> =>
    db.schema
      .createTable(name)
      .addColumn('link_id', key, partOf('provider_links'))
      .addColumn('user_id', key, partOf('users'))
      .addPrimaryKeyConstraint(`${name}_key`, ['user_id', 'link_id']);

  const tables = [
    withId('one_time_tokens')
      .addColumn('user_id', key, partOf('users'))
      .addColumn('purpose', key, required)
      .addColumn('token_hash', key, (column) => column.notNull().unique())
      .addColumn('code_hash', 'text')
      .addColumn('totp_secret', 'text')
      .addColumn('failures', 'integer', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('expires_at', 'bigint')
      .addColumn('used_at', 'bigint'),
    withId('signup_codes')
      .addColumn('code_hash', key, (column) => column.notNull().unique())
      .addColumn('ending', 'text', required)
      .addColumn('plan_id', 'text', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('redeemed_at', 'bigint')
      .addColumn('redeemed_by', 'text'),
    withId('provider_links')
      .addColumn('provider_id', key, partOf('companies'))
      .addColumn('client_id', key, (column) =>
        column.references('companies.id').onDelete('cascade'),
      )
      .addColumn('email', key, required)
      .addColumn('status', 'text', required)
      .addColumn('sent_at', 'bigint', required),
    ofLinkAndUser('client_analysts'),
    ofLinkAndUser('client_mutes'),
    withId('notifications')
      .addColumn('user_id', key, partOf('users'))
      .addColumn('company_id', key, partOf('companies'))
      .addColumn('type', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('needs_admin', 'integer', required)
      .addColumn('message', 'text', required)
      .addColumn('detail', 'text', required)
      .addColumn('data', 'text', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('mail_due_at', 'bigint'),
    withId('images')
      .addColumn('company_id', key, (column) =>
        column.references('companies.id').onDelete('cascade'),
      )
      .addColumn('user_id', key, (column) => column.references('users.id').onDelete('cascade'))
      .addColumn('content_type', 'text', required)
      .addColumn('content', dialect === 'postgres' ? 'bytea' : 'blob', required),
    db.schema
      .createTable('server_settings')
      .addColumn('name', key, primary)
      .addColumn('value', 'text', required)
      .addColumn('secret', 'text'),
    withId('invites')
      .addColumn('company_id', key, partOf('companies'))
      .addColumn('email', key, required)
      .addColumn('role', 'text', required)
      .addColumn('token_hash', key, (column) => column.notNull().unique())
      .addColumn('status', 'text', required)
      .addColumn('inviter_id', key, required)
      .addColumn('inviter_name', 'text', required)
      .addColumn('sent_at', 'bigint', required)
      .addColumn('expires_at', 'bigint', required),
    withId('audit_log')
      .addColumn('company_id', key, partOf('companies'))
      .addColumn('at', 'bigint', required)
      .addColumn('user_id', key)
      .addColumn('actor_name', 'text', required)
      .addColumn('actor_email', 'text', required)
      .addColumn('in_name_of', 'text', required)
      .addColumn('action', 'text', required)
      .addColumn('detail', 'text', required)
      .addColumn('search', 'text', required),
    db.schema
      .createTable('summaries')
      .addColumn('company_id', key, (column) => partOf('companies')(column).primaryKey())
      .addColumn('posture', 'text', required)
      .addColumn('rules', 'text', required),
    db.schema
      .createTable('trust_shares')
      .addColumn('company_id', key, partOf('companies'))
      .addColumn('email', key, required)
      .addColumn('granted_at', 'bigint', required)
      .addPrimaryKeyConstraint('trust_shares_key', ['company_id', 'email']),
  ];
  for (const table of tables) await table.execute();
}
