import type { AzureRule } from '../define.ts';
import { APP_RULES } from './apps.ts';
import { DATABASE_RULES } from './databases.ts';
import { GOVERNANCE_RULES } from './governance.ts';
import { VAULT_RULES } from './key-vault.ts';
import { NETWORK_RULES } from './network.ts';
import { STORAGE_RULES } from './storage.ts';

export const RULES: readonly AzureRule[] = [
  ...NETWORK_RULES,
  ...STORAGE_RULES,
  ...DATABASE_RULES,
  ...VAULT_RULES,
  ...APP_RULES,
  ...GOVERNANCE_RULES,
];
