import type { Catalogue } from '../../engine/scan.ts';
import type { GcpFacts } from './facts.ts';
import type { Project } from './project.ts';
import { dataReads } from './reads/data.ts';
import { iamReads } from './reads/iam.ts';
import { instanceReads } from './reads/instances.ts';
import { kmsReads } from './reads/kms.ts';
import { networkReads } from './reads/network.ts';
import { storageReads } from './reads/storage.ts';
import { RULES } from './rules/all.ts';

export const catalogue: Catalogue<Project, GcpFacts> = {
  code: 'GCP',
  rules: RULES,
  reads: {
    ...iamReads,
    ...storageReads,
    ...networkReads,
    ...instanceReads,
    ...dataReads,
    ...kmsReads,
  },
};
