import type { ReactElement } from 'react';
import type { AgentState, DeviceRisk } from '../../shared/contract/devices.ts';
import { Tag, type Tone } from './badges.tsx';

const STATE_TONES: Record<AgentState, Tone> = {
  'No agent': 'danger',
  Offline: 'danger',
  Impaired: 'danger',
  'Detection only': 'warning',
  Outdated: 'warning',
  Unknown: 'neutral',
  Active: 'success',
};

const RISK_TONES: Record<DeviceRisk, Tone> = {
  High: 'danger',
  Medium: 'warning',
  Low: 'success',
  Informational: 'neutral',
  Unknown: 'neutral',
  'Not rated': 'neutral',
  None: 'success',
};

export function AgentTag({ state }: { state: AgentState }): ReactElement {
  return <Tag tone={STATE_TONES[state]}>{state}</Tag>;
}

export function DeviceRiskTag({ risk }: { risk: DeviceRisk }): ReactElement {
  return <Tag tone={RISK_TONES[risk]}>{risk}</Tag>;
}
