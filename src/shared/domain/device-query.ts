import {
  AGENT_STATES,
  DEVICE_RISKS,
  type Device,
  type DevicePage,
  type DeviceQuery,
  type DeviceRecord,
} from '../contract/devices.ts';
import { searchKey } from './search-key.ts';

export function halcyonRecordOf({ records }: Device): DeviceRecord | undefined {
  return records.find(({ platform }) => platform === 'HALCYON');
}

export function deviceSearchText({ records, owner }: Device): string {
  const told = records.flatMap(({ name, detailed_value: { osPlatform, lastIpAddress } }) => [
    name,
    osPlatform,
    lastIpAddress,
  ]);
  return [...told, owner?.name, owner?.email].map((part) => searchKey(part ?? '')).join('\n');
}

/** Each ascending. */
export function deviceSortKeys(device: Device): { risk: number; lastSeen: number; name: string } {
  // A broken agent is more pressing than a low rating, and less than a high one.
  const rated = DEVICE_RISKS.indexOf(device.risk);
  const band = Math.min(rated, DEVICE_RISKS.indexOf('Low'));
  return {
    risk: band * 100 + AGENT_STATES.indexOf(device.state) * 10 + rated,
    lastSeen: device.lastSeen === null ? 0 : Date.parse(device.lastSeen),
    name: searchKey(device.name),
  };
}

function matches(
  device: Device,
  { id, platform, risk, state, owner, search }: DeviceQuery,
): boolean {
  const halcyon = halcyonRecordOf(device);
  return (
    (!id || halcyon?.integrationId === id) &&
    (!platform || device.records.some((record) => record.platform === platform)) &&
    (!risk || device.risk === risk) &&
    (!state || (id ? halcyon : device)?.state === state) &&
    (!owner || (owner === 'assigned') === (device.owner !== null)) &&
    (!search || deviceSearchText(device).includes(searchKey(search)))
  );
}

/** The server's answer, from devices that are in its order by name. */
export function queryDevices(byName: readonly Device[], query: DeviceQuery): DevicePage {
  const { page, pageSize, sortBy } = query;
  const found = byName
    .filter((device) => matches(device, query))
    .map((device) => ({ device, key: sortBy === 'name' ? 0 : deviceSortKeys(device)[sortBy] }))
    .toSorted((a, b) => a.key - b.key);
  return {
    devices: found.slice((page - 1) * pageSize, page * pageSize).map(({ device }) => device),
    total: found.length,
    totalPages: Math.ceil(found.length / pageSize),
  };
}
