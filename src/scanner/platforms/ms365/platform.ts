import type { SignInPlatform } from '../../engine/platform.ts';
import type { Ms365Connection } from './connection.ts';
import { KINDS } from './kinds.ts';
import { roster } from './roster.ts';
import { RULES } from './rules/all.ts';

export const ms365: SignInPlatform<Ms365Connection> = {
  code: 'MS365',
  rules: RULES,
  kinds: KINDS,
  identify: async (connection) => (await import('./scan.ts')).identifyTenant(connection),
  scan: async (connection, options) => (await import('./scan.ts')).scanTenant(connection, options),
  samples: async () => [(await import('./sample.ts')).SAMPLE],
  roster,
};
