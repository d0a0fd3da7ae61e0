import type { Catalogue } from '../../engine/scan.ts';
import type { DefenderClient } from './client.ts';
import type { DefenderFacts } from './facts.ts';
import { alertReads } from './reads/alerts.ts';
import { machineReads } from './reads/machines.ts';
import { vulnerabilityReads } from './reads/vulnerabilities.ts';
import { RULES } from './rules/all.ts';

export const catalogue: Catalogue<DefenderClient, DefenderFacts> = {
  code: 'MICROSOFT_DEFENDER',
  rules: RULES,
  reads: { ...machineReads, ...vulnerabilityReads, ...alertReads },
};
