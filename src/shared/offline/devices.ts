import { z } from 'zod';
import {
  device,
  type Device,
  type DeviceQuery,
  getDeviceCounts,
  listDevices,
  listHalcyonDevices,
  listUserDevices,
} from '../contract/devices.ts';
import { queryDevices } from '../domain/device-query.ts';
import { definePart, notKept } from './part.ts';

const document = z.object({
  devices: z.array(device).describe('By name.'),
  counts: getDeviceCounts.output,
});

type Document = z.infer<typeof document>;

function onlySome({ devices }: Document): Error {
  const kept = devices.length.toLocaleString('en-US');
  return notKept(`Only the ${kept} riskiest devices are kept on this computer, in that order.`);
}

function isWhole({ devices, counts }: Document): boolean {
  return devices.length === counts.total;
}

export function devicesOwnedBy(userId: string, kept: Document): Device[] {
  if (!isWhole(kept)) throw onlySome(kept);
  return kept.devices.filter(({ owner }) => owner?.userId === userId);
}

function pageOf(query: DeviceQuery, kept: Document): ReturnType<typeof queryDevices> {
  const found = queryDevices(kept.devices, query);
  if (isWhole(kept)) return found;
  const { page: _page, pageSize, sortBy, ...filter } = query;
  if (sortBy !== 'risk' || Object.values(filter).some(Boolean) || found.devices.length < pageSize)
    throw onlySome(kept);
  const { total } = kept.counts;
  return { ...found, total, totalPages: Math.ceil(total / pageSize) };
}

export const devicesPart = definePart({
  name: 'devices',
  summary: "For offline review: the company's riskiest devices, and the counts of all",
  document,
  answers: (answer) => [
    answer(getDeviceCounts, (_input, { counts }) => counts),
    answer(listDevices, pageOf),
    answer(listHalcyonDevices, pageOf),
    answer(listUserDevices, ({ id }, kept) => ({ devices: devicesOwnedBy(id, kept) })),
  ],
});
