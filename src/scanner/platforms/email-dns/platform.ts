import type { Platform } from '../../engine/platform.ts';
import type { DomainConnection } from './connection.ts';
import { RULES } from './rules/all.ts';

export const emailDns: Platform<DomainConnection> = {
  code: 'EMAIL_DNS',
  rules: RULES,
  kinds: {
    domain: {
      name: 'Mail domain',
      description: 'The part of your addresses after the @, with the DNS records that protect it.',
    },
  },
  scan: async (connection, options) => (await import('./scan.ts')).scanDomain(connection, options),
  samples: async () => (await import('./sample.ts')).SAMPLES,
};
