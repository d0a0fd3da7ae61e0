import type {
  Device,
  DevicePage,
  DeviceQuery,
  getDeviceCounts,
} from '../../shared/contract/devices.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import {
  deviceSearchText,
  deviceSortKeys,
  halcyonRecordOf,
} from '../../shared/domain/device-query.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import { contains } from '../db/search.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { storable } from '../store/scan.ts';

const SORT_COLUMNS = { risk: 'risk_order', name: 'name_key', lastSeen: 'last_seen' } as const;

const SOURCE_COLUMNS = { MICROSOFT_DEFENDER: 'defender_id', HALCYON: 'halcyon_id' } as const;

export function rowOf(device: Device): Row<'devices'> {
  const keys = deviceSortKeys(device);
  const halcyon = halcyonRecordOf(device);
  return {
    id: device.id,
    name_key: keys.name,
    search: storable(deviceSearchText(device)),
    risk: device.risk,
    state: device.state,
    risk_order: keys.risk,
    last_seen: keys.lastSeen,
    owner_id: device.owner?.userId ?? null,
    defender_id: device.records.find((record) => record !== halcyon)?.integrationId ?? null,
    halcyon_id: halcyon?.integrationId ?? null,
    halcyon_state: halcyon?.state ?? null,
    detail: JSON.stringify(device),
  };
}

function deviceOf({ detail }: Pick<Row<'devices'>, 'detail'>): Device {
  return JSON.parse(detail) as Device;
}

export async function requireDevice(db: CompanyDb, id: string): Promise<Device> {
  const row = await db
    .selectFrom('devices')
    .select('detail')
    .where('id', '=', id)
    .executeTakeFirst();
  if (row) return deviceOf(row);
  throw new AppError('NOT_FOUND', 'This device is no longer listed.');
}

/** The same answer as `queryDevices` gives in memory. */
export async function readDevices(db: CompanyDb, query: DeviceQuery): Promise<DevicePage> {
  const { id, platform, risk, state, owner, search, page, pageSize, sortBy } = query;
  let matching = db.selectFrom('devices');
  if (id) matching = matching.where('halcyon_id', '=', id);
  if (platform) matching = matching.where(SOURCE_COLUMNS[platform], 'is not', null);
  if (risk) matching = matching.where('risk', '=', risk);
  if (state) matching = matching.where(id ? 'halcyon_state' : 'state', '=', state);
  if (owner) matching = matching.where('owner_id', owner === 'assigned' ? 'is not' : 'is', null);
  if (search) matching = matching.where(contains('devices.search', search));
  const { total } = await matching
    .select(({ fn }) => fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  const rows = await matching
    .select('detail')
    .orderBy(SORT_COLUMNS[sortBy])
    .orderBy('name_key')
    .orderBy('id')
    .limit(pageSize)
    .offset((page - 1) * pageSize)
    .execute();
  return { devices: rows.map(deviceOf), total, totalPages: Math.ceil(total / pageSize) };
}

export async function readDevicesOf(db: CompanyDb, userId: string): Promise<Device[]> {
  const rows = await db
    .selectFrom('devices')
    .select('detail')
    .where('owner_id', '=', userId)
    .orderBy('name_key')
    .orderBy('id')
    .execute();
  return rows.map(deviceOf);
}

export function countDevices(db: CompanyDb): Promise<RouteOutput<typeof getDeviceCounts>> {
  return db
    .selectFrom('devices')
    .select(({ fn }) => [
      fn.countAll<number>().as('total'),
      fn.countAll<number>().filterWhere('risk', '=', 'High').as('highRisk'),
      fn.countAll<number>().filterWhere('state', '!=', 'Active').as('notActive'),
      fn.countAll<number>().filterWhere('owner_id', 'is', null).as('unassigned'),
    ])
    .executeTakeFirstOrThrow();
}
