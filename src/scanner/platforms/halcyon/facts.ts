import type { DeviceDetail, HalcyonAlert, ListedDevice, Policies } from './api.ts';

export interface HalcyonFacts {
  // These feed the others, and are not kept.
  devices: ListedDevice[];
  agents: ReadonlyMap<string, HalcyonFacts['agent']>;

  device: Pick<ListedDevice, 'heartbeat' | 'policyGroup'>;
  /** `newest` is among the tenant's agents for the same family of systems. */
  agent: { os: string | null; version: string | null; newest: string | null };
  hardware: DeviceDetail['hardware'];
  policies: Policies;

  alert: Omit<HalcyonAlert, 'id'>;
}

export const OFFLINE_DAYS = 7;

/** By numbers, so that 2.10 is above 2.9. */
export function compareVersions(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}
