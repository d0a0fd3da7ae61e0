import type { GcpRule } from '../define.ts';
import { AUDIT_RULES } from './audit.ts';
import { CREDENTIAL_RULES } from './credentials.ts';
import { DATA_RULES } from './data.ts';
import { INSTANCE_RULES } from './instances.ts';
import { KMS_RULES } from './kms.ts';
import { NETWORK_RULES } from './network.ts';
import { PROJECT_RULES } from './project.ts';
import { STORAGE_RULES } from './storage.ts';

export const RULES: readonly GcpRule[] = [
  ...PROJECT_RULES,
  ...AUDIT_RULES,
  ...CREDENTIAL_RULES,
  ...STORAGE_RULES,
  ...NETWORK_RULES,
  ...INSTANCE_RULES,
  ...DATA_RULES,
  ...KMS_RULES,
];
