import type { SignInPlatform } from '../../engine/platform.ts';
import type { TokenConnection } from '../../engine/token-api.ts';
import { device } from './device.ts';
import { RULES } from './rules/all.ts';

export const defender: SignInPlatform<TokenConnection> = {
  code: 'MICROSOFT_DEFENDER',
  rules: RULES,
  kinds: {
    tenant: {
      name: 'Defender tenant',
      description: 'The organization in Microsoft Defender for Endpoint.',
      isAccountLevel: true,
    },
    device: {
      name: 'Defender device',
      description: 'A computer or phone that Defender protects, or has discovered on the network.',
    },
    alert: {
      name: 'Defender alert',
      description: 'An alert of high or medium severity that is open, or was resolved lately.',
    },
  },
  identify: async (connection) => (await import('./scan.ts')).identifyTenant(connection),
  scan: async (connection, options) => (await import('./scan.ts')).scanTenant(connection, options),
  samples: async () => [(await import('./sample.ts')).SAMPLE],
  device,
};
