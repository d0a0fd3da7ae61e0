import type { SignInPlatform } from '../../engine/platform.ts';
import type { GwsConnection } from './connection.ts';

export const gws: SignInPlatform<GwsConnection> = {
  code: 'GWS',
  rules: [],
  kinds: {},
  identify: () => Promise.reject(new Error('Google Workspace cannot be scanned yet.')),
  scan: () => Promise.reject(new Error('Google Workspace cannot be scanned yet.')),
  samples: async () => [],
};
