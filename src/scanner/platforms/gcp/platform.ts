import type { MultiAccountPlatform } from '../../engine/multi-account.ts';
import { KINDS } from './kinds.ts';
import { RULES } from './rules/all.ts';

export const gcp: MultiAccountPlatform = {
  code: 'GCP',
  rules: RULES,
  kinds: KINDS,
  listAccounts: async (connection) => (await import('./scan.ts')).listProjects(connection),
  scan: async (connection, options) => (await import('./scan.ts')).scanGcp(connection, options),
  samples: async () => [(await import('./sample.ts')).SAMPLE],
};
