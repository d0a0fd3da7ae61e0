import type { AgentState, DeviceReport } from '../../../shared/contract/devices.ts';
import type { Verdict } from '../../../shared/domain/verdict.ts';
import type { ScannedAsset } from '../../engine/result.ts';
import type { HalcyonFacts } from './facts.ts';
import { agentOffline, agentOutdated, detectionOnly } from './rules/agents.ts';

type Verdicts = Readonly<Record<string, Verdict>>;

const STATES: [rule: string, AgentState][] = [
  [agentOffline.code, 'Offline'],
  [detectionOnly.code, 'Detection only'],
  [agentOutdated.code, 'Outdated'],
];

function stateOf(verdicts: Verdicts): AgentState {
  const failed = STATES.find(([rule]) => verdicts[rule] === 'fail');
  return (
    failed?.[1] ?? (STATES.every(([rule]) => verdicts[rule] === 'pass') ? 'Active' : 'Unknown')
  );
}

export function device(
  { name, facts }: Pick<ScannedAsset, 'name' | 'facts'>,
  verdicts: Verdicts,
): DeviceReport {
  const { device: listed, agent, hardware } = facts as Partial<HalcyonFacts>;
  const state = stateOf(verdicts);
  return {
    name,
    state,
    risk: 'Not rated',
    detailed_value: {
      osPlatform: agent?.os ?? null,
      riskScore: null,
      healthStatus: null,
      lastSeen: listed?.heartbeat ?? null,
      lastIpAddress: hardware?.addresses[0] ?? null,
      computerDnsName: name,
      managedBy: listed?.policyGroup?.name ?? null,
      onboardingStatus: null,
      exposureLevel: null,
    },
    agent: {
      name: hardware?.agent?.name ?? 'Halcyon',
      version: agent?.version ?? hardware?.agent?.version ?? null,
      driver_version: hardware?.agent?.driver_version ?? null,
    },
    system: hardware?.system ?? null,
  };
}
