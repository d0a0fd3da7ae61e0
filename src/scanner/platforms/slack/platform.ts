import type { SignInPlatform } from '../../engine/platform.ts';
import type { SlackConnection } from './connection.ts';
import { KINDS } from './kinds.ts';
import { roster } from './roster.ts';
import { RULES } from './rules/all.ts';

export const slack: SignInPlatform<SlackConnection> = {
  code: 'SLACK',
  rules: RULES,
  kinds: KINDS,
  identify: async (connection) => (await import('./scan.ts')).identifyWorkspace(connection),
  scan: async (connection, options) =>
    (await import('./scan.ts')).scanWorkspace(connection, options),
  samples: async () => [(await import('./sample.ts')).SAMPLE],
  roster,
};
