import type { CreateTableBuilder } from 'kysely';
import type { Database, ServerDb } from '../database.ts';
import { keyType, partOf, primary, required } from './columns.ts';

export async function addDevicesAndAlerts(
  db: ServerDb,
  dialect: Database['dialect'],
): Promise<void> {
  const key = keyType(dialect);
  const owned = (name: string): CreateTableBuilder<string, string> =>
    db.schema.createTable(name).addColumn('company_id', 'text', partOf('companies'));
  const tables = [
    owned('devices')
      .addColumn('id', key, primary)
      .addColumn('name_key', key, required)
      .addColumn('search', 'text', required)
      .addColumn('risk', 'text', required)
      .addColumn('state', 'text', required)
      .addColumn('risk_order', 'integer', required)
      .addColumn('last_seen', 'bigint', required)
      .addColumn('owner_id', 'text')
      .addColumn('defender_id', 'text')
      .addColumn('halcyon_id', 'text')
      .addColumn('halcyon_state', 'text')
      .addColumn('detail', 'text', required),
    owned('device_owners')
      .addColumn('id', 'text', (column) => partOf('assets')(column).primaryKey())
      .addColumn('person', 'text', required)
      .addColumn('assigned_at', 'bigint', required),
    owned('alert_feeds')
      .addColumn('source_id', 'text', (column) => partOf('sources')(column).primaryKey())
      .addColumn('due_at', 'bigint')
      .addColumn('claim', 'text')
      .addColumn('fetched_at', 'bigint')
      .addColumn('reread_at', 'bigint', required)
      .addColumn('error', 'text'),
    owned('ransomware_alerts')
      .addColumn('id', key, primary)
      .addColumn('source_id', 'text', partOf('sources'))
      .addColumn('last_at', 'bigint', required)
      .addColumn('level', 'text', required)
      .addColumn('triage', 'text', required)
      .addColumn('search', 'text', required)
      .addColumn('detail', 'text', required),
  ];
  for (const table of tables) await table.execute();

  const indexes: [name: string, table: string, ...columns: string[]][] = [
    ['devices_by_risk', 'devices', 'company_id', 'risk_order', 'name_key', 'id'],
    ['devices_by_owner', 'devices', 'company_id', 'owner_id'],
    ['device_owners_by_company', 'device_owners', 'company_id'],
    ['alert_feeds_by_due_at', 'alert_feeds', 'due_at'],
    ['ransomware_alerts_by_time', 'ransomware_alerts', 'source_id', 'last_at'],
  ];
  for (const [name, table, ...columns] of indexes) {
    await db.schema.createIndex(name).on(table).columns(columns).execute();
  }
}
