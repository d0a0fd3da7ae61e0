import type { Platform } from '../../engine/platform.ts';
import type { HalcyonConnection } from './connection.ts';
import { device } from './device.ts';
import { RULES } from './rules/all.ts';

export const halcyon: Platform<HalcyonConnection> = {
  code: 'HALCYON',
  rules: RULES,
  kinds: {
    tenant: {
      name: 'Halcyon tenant',
      description: 'The organization in Halcyon.',
      isAccountLevel: true,
    },
    device: { name: 'Halcyon device', description: 'A computer that runs Halcyon’s agent.' },
    alert: {
      name: 'Halcyon alert',
      description: 'An alert that is untriaged, or was last seen in the past 30 days.',
    },
  },
  scan: async (connection, options) => (await import('./scan.ts')).scanTenant(connection, options),
  samples: async () => [(await import('./sample.ts')).SAMPLE],
  device,
};
