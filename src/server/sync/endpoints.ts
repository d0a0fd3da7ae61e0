import type { z } from 'zod';
import type { Device } from '../../shared/contract/devices.ts';
import { deviceSortKeys } from '../../shared/domain/device-query.ts';
import { alertsPart } from '../../shared/offline/alerts.ts';
import { devicesPart } from '../../shared/offline/devices.ts';
import { countDevices, readDevices } from '../devices/queries.ts';
import { readAlerts, readDashboard, readStatus } from '../halcyon/queries.ts';
import { freshenPeople } from '../people/refresh.ts';
import { readSources } from '../sources/queries.ts';
import type { PartReader } from './part-reader.ts';

const MOST_DEVICES = 10_000;
const MOST_ALERTS = 1000;

/** Devices are derived along with people. */
const prepare: PartReader['prepare'] = ({ services, company }) =>
  freshenPeople(services, company.id);

/** By bytes, as both databases sort. */
function byName(devices: readonly Device[]): Device[] {
  return devices
    .map((device) => ({ device, key: Buffer.from(`${deviceSortKeys(device).name}\0${device.id}`) }))
    .toSorted((a, b) => a.key.compare(b.key))
    .map(({ device }) => device);
}

export const devicesReader: PartReader<z.infer<typeof devicesPart.document>> = {
  part: devicesPart,
  revision: { follows: ['devices'] },
  prepare,
  read: (look, share) =>
    look(async ({ db }) => {
      const { devices } = await readDevices(db, {
        page: 1,
        pageSize: Math.floor(MOST_DEVICES * share),
        sortBy: 'risk',
      });
      return { devices: byName(devices), counts: await countDevices(db) };
    }),
};

export const alertsReader: PartReader<z.infer<typeof alertsPart.document>> = {
  part: alertsPart,
  revision: { follows: ['alert_feeds', 'ransomware_alerts', 'devices'] },
  prepare,
  read: (look, share) =>
    look(async ({ db }) => {
      const accounts = [];
      for (const source of await readSources(db, ['HALCYON'])) {
        const { id } = source;
        const { alerts } = await readAlerts(db, {
          id,
          page: 1,
          pageSize: Math.floor(MOST_ALERTS * share),
        });
        accounts.push({
          id,
          alerts,
          status: await readStatus(db, source),
          dashboard: await readDashboard(db, id),
        });
      }
      return { accounts };
    }),
};
