import type { MultiAccountPlatform } from '../../engine/multi-account.ts';
import { KINDS } from './kinds.ts';
import { RULES } from './rules/all.ts';

export const azure: MultiAccountPlatform = {
  code: 'AZURE',
  rules: RULES,
  kinds: KINDS,
  listAccounts: async (connection) => (await import('./scan.ts')).listSubscriptions(connection),
  scan: async (connection, options) => (await import('./scan.ts')).scanAzure(connection, options),
  samples: async () => [(await import('./sample.ts')).SAMPLE],
};
