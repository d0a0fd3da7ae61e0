import type { RansomwareAlert } from '../../../shared/contract/halcyon.ts';
import { alertTypeName } from '../../../shared/domain/ransomware-alert.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import { cannotBegin } from '../../engine/token-api.ts';
import { CALLS, type HalcyonAlert } from './api.ts';
import { HalcyonClient } from './client.ts';
import type { HalcyonConnection } from './connection.ts';

/** Each takes a call. The rest get theirs in later fetches. */
const MOST_NAMED_AT_ONCE = 25;
const DEVICES_NAMED = 3;

export interface FetchedAlerts {
  alerts: RansomwareAlert[];
  /** False when the list changed while it was read, so that an absent alert may still exist. */
  isWhole: boolean;
}

interface FeedOptions extends Pick<ScanOptions, 'now' | 'signal'> {
  since: number;
  /** The devices of an alert, if they were read when it last occurred at this time. */
  knownDevices: (id: string, lastOccurredAt: string) => string | undefined;
}

export function describeAlert(
  { id, sha256, filePath, ...details }: HalcyonAlert,
  devices: string | null,
): RansomwareAlert {
  const outcome = details.action === 'Block' ? 'blocked' : 'not blocked';
  return {
    id,
    asset: { name: devices },
    description: `${alertTypeName(details.alertType)}, ${outcome}`,
    rule_code: details.alertType,
    created_at: details.firstOccurredAt,
    updated_at: details.lastOccurredAt,
    details: { ...details, summary: { artifact: { sha256, filePath } } },
  };
}

async function devicesOf(halcyon: HalcyonClient, id: string): Promise<string> {
  const { items, totalItems } = await halcyon.get(CALLS.alertDevices(id)(1));
  const names = items.slice(0, DEVICES_NAMED).map(({ name }) => name);
  return (
    names.join(', ') + (totalItems > names.length ? ` and ${totalItems - names.length} more` : '')
  );
}

/** The alerts last seen since a time. Rejects with a ConnectionError that names the cause. */
export async function fetchAlerts(
  connection: HalcyonConnection,
  { since, knownDevices, ...options }: FeedOptions,
): Promise<FetchedAlerts> {
  const halcyon = new HalcyonClient(connection, options);
  const call = CALLS.alertsSince(since);
  try {
    const { items, isWhole } = await halcyon.pages(call);
    let asked = 0;
    const alerts = items.map(async (alert) => {
      const known = knownDevices(alert.id, alert.lastOccurredAt);
      if (known !== undefined || ++asked > MOST_NAMED_AT_ONCE)
        return describeAlert(alert, known ?? null);
      // An alert must not wait for the names of its devices.
      return describeAlert(alert, await devicesOf(halcyon, alert.id).catch(() => null));
    });
    return { alerts: await Promise.all(alerts), isWhole };
  } catch (error) {
    throw cannotBegin(error, call(1).name);
  } finally {
    halcyon.close();
  }
}
