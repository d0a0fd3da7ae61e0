import type { SignInPlatform } from '../../engine/platform.ts';
import type { GwsConnection } from './connection.ts';
import { KINDS } from './kinds.ts';
import { roster } from './roster.ts';
import { RULES } from './rules/all.ts';

export const gws: SignInPlatform<GwsConnection> = {
  code: 'GWS',
  rules: RULES,
  kinds: KINDS,
  identify: async (connection) => (await import('./scan.ts')).identifyGws(connection),
  scan: async (connection, options) => (await import('./scan.ts')).scanGws(connection, options),
  samples: async () => [(await import('./sample.ts')).SAMPLE],
  roster,
};
