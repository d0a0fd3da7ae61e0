import { hash } from 'node:crypto';
import { assetRef } from '../../src/scanner/engine/asset-ref.ts';
import type { RecordedAsset } from '../../src/scanner/engine/recorded.ts';
import type { HalcyonAlert } from '../../src/scanner/platforms/halcyon/api.ts';
import type { HalcyonFacts } from '../../src/scanner/platforms/halcyon/facts.ts';
import { listedAlert } from '../../src/scanner/platforms/halcyon/reads.ts';
import { DAY, MINUTE } from '../../src/shared/domain/time.ts';

export const TENANT_ID = '5a3b1e00-0000-4000-8000-0000000a1c70';
export const TENANT_NAME = 'Sample Company ransomware';

/** Whose each device is, by its host name. Some are Defender's alone. */
export const DEVICE_USERS: Readonly<Record<string, string>> = {
  'lt-amara': 'Amara Okafor',
  'lt-ben': 'Ben Lindqvist',
  'lt-dev': 'Dev Raman',
  'lt-felix': 'Felix Baumann',
  'mac-chloe': 'Chloe Marchetti',
  'studio-keiko': 'Keiko Sato',
};

const NEWEST = '2.1.2508.4';

/** Days are before the story's end. */
const ALERTS = [
  {
    alertType: 'BadBehavior',
    action: 'Report',
    raised: 2,
    count: 6,
    device: 'LT-DEV',
    username: 'SAMPLE\\dev.raman',
    filePath: 'C:\\Users\\Public\\sync.exe',
  },
  {
    alertType: 'MaliciousExecutable',
    action: 'Block',
    raised: 4,
    count: 1,
    device: 'STUDIO-KEIKO',
    username: 'keiko.sato',
    filePath: 'C:\\Users\\keiko.sato\\Downloads\\invoice.exe',
  },
  {
    alertType: 'BruteForceAttempt',
    action: 'Report',
    raised: 12,
    count: 212,
    device: 'FILES-01',
    username: null,
    filePath: null,
  },
  {
    alertType: 'MaliciousExecutable',
    action: 'Block',
    raised: 23,
    reviewed: 17,
    count: 2,
    device: 'LT-BEN',
    username: 'SAMPLE\\ben.lindqvist',
    filePath: 'C:\\Users\\ben.lindqvist\\AppData\\Local\\Temp\\update.exe',
  },
] as const;

type Asset = RecordedAsset<HalcyonFacts>;

export function alertsAt(loadedAt: number, now: number): { alert: HalcyonAlert; device: string }[] {
  const at = (days: number): number => loadedAt - days * DAY;
  return ALERTS.filter(({ raised }) => at(raised) <= now).map((told) => {
    const { alertType, action, raised, count, device, username, filePath } = told;
    const alert: HalcyonAlert = {
      id: hash('sha256', `${alertType} ${device}`),
      alertType,
      action,
      triageStatus: 'reviewed' in told && at(told.reviewed) <= now ? 'Reviewed' : 'New',
      displayStatus: 'Visible',
      firstOccurredAt: new Date(at(raised) - count * 7 * MINUTE).toISOString(),
      lastOccurredAt: new Date(at(raised) - 7 * MINUTE).toISOString(),
      totalOccurrences: count,
      sha256: filePath && hash('sha256', filePath),
      filePath,
      username,
    };
    return { alert, device };
  });
}

/** The tenant at `now`, in a story that ends at `loadedAt`. */
export function describeTenant(loadedAt: number, now: number): [Asset, ...Asset[]] {
  const device = (
    name: string,
    host: number,
    { isPreventing = true, version = NEWEST, silentFrom = now, isServer = false } = {},
  ): Asset => {
    const state = isPreventing ? 'Prevention' : 'Detection';
    return {
      ...assetRef('device', `5a3b1e00-0000-4000-8000-0000000000${host}`, name),
      facts: {
        device: {
          heartbeat: new Date(Math.min(silentFrom, now) - 4 * MINUTE).toISOString(),
          policyGroup: { id: state, name: state },
        },
        agent: { os: isServer ? 'Windows Server 2019' : 'Windows 11 Pro', version, newest: NEWEST },
        policies: { executionGuard: { state }, halcyonLastGasp: { state } },
        hardware: {
          addresses: [`192.0.2.${host}`],
          agent: { name: 'Halcyon Agent', version, driver_version: '1.8.0' },
          system: {
            boot_time: new Date(loadedAt - 31 * DAY).toISOString(),
            manufacturer: 'Example Computers',
            model: isServer ? 'Rack 200' : 'Notebook 14',
            type: isServer ? 'Server' : 'Laptop',
            processor: 'x64, 8 cores',
          },
        },
      },
    };
  };
  return [
    { ...assetRef('tenant', TENANT_ID, TENANT_NAME), facts: {} },
    device('LT-AMARA', 11),
    device('LT-BEN', 12),
    device('LT-DEV', 13, { isPreventing: false }),
    device('FILES-01', 16, { isServer: true, isPreventing: now >= loadedAt - 11 * DAY }),
    device('LT-FELIX', 18, { silentFrom: loadedAt - 12 * DAY, version: '2.1.2504.1' }),
    device('STUDIO-KEIKO', 19),
    ...alertsAt(loadedAt, now).map(({ alert }) => {
      const { fact, ...ref } = listedAlert(alert);
      return { ...ref, facts: { alert: fact } };
    }),
  ];
}
