import type { AgentState, DeviceReport, DeviceRisk } from '../../../shared/contract/devices.ts';
import type { Verdict } from '../../../shared/domain/verdict.ts';
import type { ScannedAsset } from '../../engine/result.ts';
import type { DefenderFacts, Machine } from './facts.ts';
import { antivirusOutdated, sensorUnhealthy } from './rules/agents.ts';
import { highRisk } from './rules/ratings.ts';

type Verdicts = Readonly<Record<string, Verdict>>;

function stateOf(machine: Machine | undefined, verdicts: Verdicts): AgentState {
  if (machine?.onboardingStatus && machine.onboardingStatus !== 'Onboarded') return 'No agent';
  const sensor = verdicts[sensorUnhealthy.code];
  if (sensor === 'fail')
    return machine?.healthStatus?.toLowerCase() === 'inactive' ? 'Offline' : 'Impaired';
  if (verdicts[antivirusOutdated.code] === 'fail') return 'Outdated';
  return sensor === 'pass' ? 'Active' : 'Unknown';
}

function riskOf(machine: Machine | undefined, verdicts: Verdicts): DeviceRisk {
  const rating = verdicts[highRisk.code];
  if (rating === undefined) return 'Not rated';

  // The rating comes from alerts, and a silent sensor raises none.
  const isSilent = verdicts[sensorUnhealthy.code] === 'fail';
  if (!machine?.riskScore || (rating === 'unknown' && !isSilent)) return 'Unknown';
  return isSilent && !['High', 'Medium'].includes(machine.riskScore)
    ? 'Unknown'
    : machine.riskScore;
}

export function device(
  { name, facts }: Pick<ScannedAsset, 'name' | 'facts'>,
  verdicts: Verdicts,
): DeviceReport {
  const { machine } = facts as Partial<DefenderFacts>;
  return {
    name,
    state: stateOf(machine, verdicts),
    risk: riskOf(machine, verdicts),
    detailed_value: {
      osPlatform: machine?.os ?? null,
      riskScore: machine?.riskScore ?? null,
      healthStatus: machine?.healthStatus ?? null,
      lastSeen: machine?.lastSeen ?? null,
      lastIpAddress: machine?.lastIpAddress ?? null,
      computerDnsName: name,
      managedBy: machine?.managedBy ?? null,
      onboardingStatus: machine?.onboardingStatus ?? null,
      exposureLevel: machine?.exposureLevel ?? null,
    },
    agent: machine?.agentVersion
      ? { name: 'Defender for Endpoint', version: machine.agentVersion, driver_version: null }
      : null,
    system: null,
  };
}
