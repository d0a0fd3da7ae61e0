import type { Catalogue } from '../../engine/scan.ts';
import type { AwsFacts } from './facts.ts';
import { accountReads } from './reads/account.ts';
import { trailReads } from './reads/cloudtrail.ts';
import { configResultReads } from './reads/config-results.ts';
import { dataStoreReads } from './reads/data-stores.ts';
import { detectionReads } from './reads/detection.ts';
import { computeReads } from './reads/ec2-compute.ts';
import { networkReads } from './reads/ec2-network.ts';
import { credentialReads } from './reads/iam-credentials.ts';
import { iamReads } from './reads/iam.ts';
import { keyAndSecretReads } from './reads/keys-and-secrets.ts';
import { messagingReads } from './reads/messaging.ts';
import { rdsReads } from './reads/rds.ts';
import { s3Reads } from './reads/s3.ts';
import { workloadReads } from './reads/workloads.ts';
import { RULES } from './rules/all.ts';
import { AwsSession } from './session.ts';

export const catalogue: Catalogue<AwsSession, AwsFacts> = {
  code: 'AWS',
  rules: RULES,
  reads: {
    ...accountReads,
    ...credentialReads,
    ...iamReads,
    ...s3Reads,
    ...networkReads,
    ...computeReads,
    ...rdsReads,
    ...dataStoreReads,
    ...trailReads,
    ...detectionReads,
    ...configResultReads,
    ...keyAndSecretReads,
    ...messagingReads,
    ...workloadReads,
  },
};
