import type { Platform } from '../../engine/platform.ts';
import type { DomainConnection } from './connection.ts';

export const emailDns: Platform<DomainConnection> = {
  code: 'EMAIL_DNS',
  rules: [],
  kinds: {},
  scan: () => Promise.reject(new Error('Mail DNS cannot be scanned yet.')),
  samples: async () => [],
};
