import type { Catalogue } from '../../engine/scan.ts';
import type { HalcyonClient } from './client.ts';
import type { HalcyonFacts } from './facts.ts';
import { READS } from './reads.ts';
import { RULES } from './rules/all.ts';

export const catalogue: Catalogue<HalcyonClient, HalcyonFacts> = {
  code: 'HALCYON',
  rules: RULES,
  reads: READS,
};
