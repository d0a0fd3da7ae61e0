import type { Platform } from '../../engine/platform.ts';
import type { AwsConnection } from './connection.ts';
import { KINDS } from './kinds.ts';
import { rosterOf } from './roster.ts';
import { RULES } from './rules/all.ts';
import { configNoncompliant } from './rules/detection/config-noncompliant.ts';

export const aws: Platform<AwsConnection> = {
  code: 'AWS',
  rules: [...RULES, configNoncompliant],
  kinds: KINDS,
  roster: rosterOf,
  scan: async (connection, options) => (await import('./scan.ts')).scanAws(connection, options),
  samples: async () => [
    ...(await import('./sample.ts')).SAMPLES,
    ...(await import('./sample-clients.ts')).CLIENT_SAMPLES,
  ],
};
