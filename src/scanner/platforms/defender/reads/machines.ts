import { z } from 'zod';
import { assetRef } from '../../../engine/asset-ref.ts';
import type { Listed } from '../../../engine/read.ts';
import { type DefenderClient, equals } from '../client.ts';
import {
  type DefenderReads,
  detail,
  listing,
  oneOf,
  optionalText,
  optionalTime,
} from '../define.ts';
import { type Antivirus, LEVELS, type Machine, ONBOARDING } from '../facts.ts';
import { NOT_FOUND } from '../failures.ts';

const machine = z.object({
  id: z.string(),
  computerDnsName: optionalText,
  firstSeen: optionalTime,
  lastSeen: optionalTime,
  osPlatform: optionalText,
  lastIpAddress: optionalText,
  managedBy: optionalText,
  agentVersion: optionalText,
  healthStatus: optionalText,
  onboardingStatus: oneOf(ONBOARDING),
  // The reference spells it so.
  onboardingstatus: oneOf(ONBOARDING),
  riskScore: oneOf(LEVELS),
  exposureLevel: oneOf(LEVELS),
  isExcluded: z.boolean().nullish(),
  mergedIntoMachineId: optionalText,
});

function ifCounted(row: z.output<typeof machine>): Listed<Machine>[] {
  if (row.isExcluded || row.mergedIntoMachineId) return [];
  const {
    lastSeen,
    lastIpAddress,
    managedBy,
    agentVersion,
    healthStatus,
    riskScore,
    exposureLevel,
  } = row;
  const onboardingStatus = row.onboardingStatus ?? row.onboardingstatus;
  return [
    {
      ...assetRef('device', row.id, row.computerDnsName ?? lastIpAddress ?? row.id, row.firstSeen),
      fact: {
        os: row.osPlatform,
        lastSeen,
        lastIpAddress,
        managedBy,
        agentVersion,
        healthStatus,
        onboardingStatus,
        riskScore,
        exposureLevel,
      },
    },
  ];
}

const DISABLED_MODE = '2';

const antivirusRow = z.object({
  machineId: z.string(),
  avMode: z.union([z.string(), z.number()]).nullish(),
  avIsSignatureUpToDate: z.union([z.boolean().transform(String), z.string()]).nullish(),
  dataRefreshTimestamp: optionalTime,
});

async function readAntivirus(
  defender: DefenderClient,
  filter?: string,
): Promise<Map<string, Antivirus>> {
  const rows = await defender.list('/api/deviceavinfo', antivirusRow, { filter });
  // A device can have several rows, and the latest counts.
  const inOrder = rows.toSorted((a, b) =>
    (a.dataRefreshTimestamp ?? '').localeCompare(b.dataRefreshTimestamp ?? ''),
  );
  return new Map(
    inOrder.map(({ machineId, avMode, avIsSignatureUpToDate }) => {
      const said = avIsSignatureUpToDate?.toLowerCase();
      const isUpToDate = said === 'true' || (said === 'false' ? false : null);
      return [machineId, { isDisabled: String(avMode) === DISABLED_MODE, isUpToDate }];
    }),
  );
}

const ANTIVIRUS = { service: 'Antivirus', permission: '/api/deviceavinfo' };

export const machineReads: DefenderReads<'machine' | 'antivirusReports' | 'antivirus'> = {
  machine: listing({
    service: 'Devices',
    permission: '/api/machines',
    on: 'tenant',
    lists: 'device',
    goneOn: [NOT_FOUND],
    list: async (defender) => (await defender.list('/api/machines', machine)).flatMap(ifCounted),
    one: async (defender, { resource }) =>
      ifCounted(await defender.get('/api/machines', `/${encodeURIComponent(resource)}`, machine)),
  }),
  antivirusReports: detail({
    ...ANTIVIRUS,
    on: 'tenant',
    isTransient: true,
    read: (defender) => readAntivirus(defender),
  }),
  antivirus: detail({
    ...ANTIVIRUS,
    on: 'device',
    needs: ['antivirusReports'],
    read: (_defender, { resource }, { antivirusReports }) => antivirusReports.get(resource) ?? null,
    one: async (defender, { resource }) =>
      (await readAntivirus(defender, equals('machineId', resource))).get(resource) ?? null,
  }),
};
