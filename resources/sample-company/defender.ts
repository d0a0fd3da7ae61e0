import { hash } from 'node:crypto';
import { assetRef } from '../../src/scanner/engine/asset-ref.ts';
import type { RecordedAsset } from '../../src/scanner/engine/recorded.ts';
import type { DefenderFacts, Machine } from '../../src/scanner/platforms/defender/facts.ts';
import { DAY, HOUR } from '../../src/shared/domain/time.ts';
import { SAMPLE_DOMAINS } from './people.ts';

export const TENANT_ID = '5a3b1e00-0000-4000-8000-00000000d3f0';
export const TENANT_NAME = 'Sample Company endpoints';

type Asset = RecordedAsset<DefenderFacts>;

/** The tenant at `now`, in a story that ends at `loadedAt`. */
export function describeTenant(loadedAt: number, now: number): [Asset, ...Asset[]] {
  const daysAgo = (days: number): string => new Date(loadedAt - days * DAY).toISOString();
  const isPast = (days: number): boolean => now >= loadedAt - days * DAY;
  let hosts = 10;
  const device = (
    host: string,
    machine: Partial<Machine> = {},
    facts: Asset['facts'] = {},
  ): Asset => ({
    ...assetRef('device', hash('sha1', host), `${host}.${SAMPLE_DOMAINS.MS365}`, daysAgo(300)),
    facts: {
      machine: {
        os: 'Windows11',
        lastSeen: new Date(now - 3 * HOUR).toISOString(),
        lastIpAddress: `192.0.2.${++hosts}`,
        managedBy: 'Intune',
        agentVersion: '10.8760.26100.1',
        healthStatus: 'Active',
        onboardingStatus: 'Onboarded',
        riskScore: 'None',
        exposureLevel: 'Low',
        ...machine,
      },
      antivirus: { isDisabled: false, isUpToDate: true },
      exploitable: [],
      ...facts,
    },
  });
  const alert = (
    title: string,
    host: string,
    severity: 'High' | 'Medium',
    raised: number,
    resolved?: number,
  ): Asset[] => {
    const status = resolved !== undefined && isPast(resolved) ? 'Resolved' : 'New';
    const name = `${host}.${SAMPLE_DOMAINS.MS365}`;
    const facts = { alert: { severity, status, raisedAt: daysAgo(raised), device: name } } as const;
    return isPast(raised)
      ? [
          {
            ...assetRef(
              'alert',
              `da${hash('sha1', title).slice(0, 18)}`,
              `${title} on ${name}`,
              daysAgo(raised),
            ),
            facts,
          },
        ]
      : [];
  };
  return [
    {
      ...assetRef('tenant', TENANT_ID, TENANT_NAME),
      facts: { antivirusReports: new Map(), exploitsByMachine: new Map() },
    },
    device('lt-amara'),
    device(
      'lt-ben',
      { riskScore: 'Low' },
      { antivirus: { isDisabled: false, isUpToDate: isPast(11) } },
    ),
    device('lt-dev', { riskScore: isPast(2) ? 'High' : 'Low', exposureLevel: 'Medium' }),
    device('mac-chloe', { os: 'macOS', agentVersion: '101.25042.3' }),
    device('lt-hugo', { healthStatus: 'Inactive', lastSeen: daysAgo(140) }),
    device(
      'files-01',
      {
        os: 'WindowsServer2019',
        managedBy: 'MicrosoftDefenderForEndpoint',
        riskScore: 'Medium',
        exposureLevel: isPast(6) ? 'Medium' : 'High',
      },
      { exploitable: isPast(6) ? [] : ['CVE-2021-34527'] },
    ),
    device(
      'reception-pc',
      { os: 'Windows10', onboardingStatus: 'CanBeOnboarded', managedBy: null, agentVersion: null },
      { antivirus: null },
    ),
    ...alert('Suspicious access to LSASS', 'lt-dev', 'High', 2),
    ...alert('Suspicious PowerShell command line', 'files-01', 'Medium', 20),
    ...alert('Malicious document opened', 'lt-ben', 'High', 23, 17),
  ];
}
