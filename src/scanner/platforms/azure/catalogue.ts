import type { Catalogue } from '../../engine/scan.ts';
import type { AzureFacts } from './facts.ts';
import { databaseReads } from './reads/databases.ts';
import { governanceReads } from './reads/governance.ts';
import { networkReads } from './reads/network.ts';
import { storageReads } from './reads/storage.ts';
import { workloadReads } from './reads/workloads.ts';
import { RULES } from './rules/all.ts';
import type { Subscription } from './subscription.ts';

export const catalogue: Catalogue<Subscription, AzureFacts> = {
  code: 'AZURE',
  rules: RULES,
  reads: {
    ...governanceReads,
    ...networkReads,
    ...storageReads,
    ...databaseReads,
    ...workloadReads,
  },
};
