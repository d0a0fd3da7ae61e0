import { osFamily } from '../../../shared/domain/os-family.ts';
import { alertTypeName } from '../../../shared/domain/ransomware-alert.ts';
import { DAY } from '../../../shared/domain/time.ts';
import { assetRef } from '../../engine/asset-ref.ts';
import { known } from '../../engine/parse.ts';
import type { AssetRef, Listed, Reads } from '../../engine/read.ts';
import { CALLS, type DeviceDetail, type HalcyonAlert, type ListedDevice } from './api.ts';
import type { HalcyonClient } from './client.ts';
import { detail, listing } from './define.ts';
import { compareVersions, type HalcyonFacts } from './facts.ts';

/** So long that the review shows as a fix, and no longer, or old alerts would fill the inventory. */
const REVIEWED_KEPT_FOR = 30 * DAY;

const DEVICES = { service: 'Devices', permission: CALLS.devices(1).name };

function listedDevice({
  id,
  name,
  registeredDate,
  heartbeat,
  policyGroup,
}: ListedDevice | DeviceDetail): Listed<HalcyonFacts['device']> {
  return { ...assetRef('device', id, name, registeredDate), fact: { heartbeat, policyGroup } };
}

export function listedAlert({
  id,
  ...fact
}: HalcyonAlert): AssetRef & { fact: HalcyonFacts['alert'] } {
  const name = `${alertTypeName(fact.alertType)} ${id.slice(0, 8)}`;
  return { ...assetRef('alert', id, name, fact.firstOccurredAt), fact };
}

function agentsOf(devices: readonly ListedDevice[]): HalcyonFacts['agents'] {
  const families = Map.groupBy(devices, ({ operatingSystem: os }) => osFamily(os) ?? os);
  return new Map(
    [...families].flatMap(([family, own]) => {
      const versions = own.flatMap(({ agentVersion }) => agentVersion ?? []);
      const newest = (family !== null && versions.toSorted(compareVersions).at(-1)) || null;
      return own.map(
        ({ id, operatingSystem: os, agentVersion: version }) =>
          [id, { os, version, newest }] as const,
      );
    }),
  );
}

export const READS: Reads<HalcyonClient, HalcyonFacts> = {
  devices: detail({
    ...DEVICES,
    on: 'tenant',
    isTransient: true,
    read: (halcyon) => halcyon.list(CALLS.devices),
  }),
  agents: detail({
    ...DEVICES,
    on: 'tenant',
    needs: ['devices'],
    isTransient: true,
    read: (_halcyon, _tenant, { devices }) => agentsOf(devices),
  }),
  device: listing({
    ...DEVICES,
    on: 'tenant',
    lists: 'device',
    needs: ['devices'],
    goneOn: ['404'],
    list: async (_halcyon, _tenant, { devices }) => devices.map(listedDevice),
    one: async (halcyon, { resource }) => {
      const device = await halcyon.get(CALLS.device(resource));
      return device.isDeleted ? [] : [listedDevice(device)];
    },
  }),
  agent: detail({
    ...DEVICES,
    on: 'device',
    needs: ['agents'],
    read: (_halcyon, { resource }, { agents }) => known(agents.get(resource), 'the device'),
  }),
  hardware: detail({
    service: 'Devices',
    permission: CALLS.device('').name,
    on: 'device',
    read: async (halcyon, { resource }) => (await halcyon.get(CALLS.device(resource))).hardware,
  }),
  policies: detail({
    service: 'Policies',
    permission: CALLS.policyGroup('').name,
    on: 'device',
    needs: ['device'],
    read: (halcyon, _device, { device }) =>
      halcyon.policiesOf(known(device.policyGroup, 'policyGroup').id),
  }),
  alert: listing({
    service: 'Alerts',
    permission: CALLS.untriagedAlerts(1).name,
    on: 'tenant',
    lists: 'alert',
    goneOn: ['404'],
    list: async (halcyon) => {
      const untriaged = await halcyon.list(CALLS.untriagedAlerts);
      const recent = await halcyon.list(CALLS.alertsSince(halcyon.now - REVIEWED_KEPT_FOR));
      return [...untriaged, ...recent].map(listedAlert);
    },
    one: async (halcyon, { resource }) => [listedAlert(await halcyon.get(CALLS.alert(resource)))],
  }),
};
