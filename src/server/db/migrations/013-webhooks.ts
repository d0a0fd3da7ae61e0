import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, primary, required } from './columns.ts';

export async function addWebhooks(db: ServerDb, dialect: Database['dialect']): Promise<void> {
  const key = keyType(dialect);
  const { schema } = db;
  await schema
    .createTable('webhooks')
    .addColumn('company_id', key, partOf('companies'))
    .addColumn('id', key, primary)
    .addColumn('name', 'text', required)
    .addColumn('origin', 'text', required)
    .addColumn('events', 'text', required)
    .addColumn('secret', 'text', required)
    .addColumn('link_id', key, (column) =>
      column.references('provider_links.id').onDelete('cascade'),
    )
    .addColumn('provider_name', 'text')
    .addColumn('created_at', 'bigint', required)
    .execute();
  await schema
    .createTable('webhook_deliveries')
    .addColumn('company_id', key, partOf('companies'))
    .addColumn('id', key, primary)
    .addColumn('webhook_id', key, partOf('webhooks'))
    .addColumn('source_id', key, (column) => column.references('sources.id').onDelete('cascade'))
    .addColumn('event', 'text', required)
    .addColumn('body', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('attempts', 'integer', required)
    .addColumn('outcome', 'text')
    .addColumn('due_at', 'bigint', required)
    .addColumn('claim', 'text')
    .addColumn('created_at', 'bigint', required)
    .execute();

  const indexes: [table: string, ...columns: string[]][] = [
    ['webhooks', 'company_id'],
    ['webhook_deliveries', 'due_at'],
    ['webhook_deliveries', 'webhook_id', 'created_at'],
    ['webhook_deliveries', 'source_id'],
  ];
  for (const [table, ...columns] of indexes) {
    await schema
      .createIndex(`${table}_by_${columns.join('_')}`)
      .on(table)
      .columns(columns)
      .execute();
  }
}
