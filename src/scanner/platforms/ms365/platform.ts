import { ConnectionError } from '../../engine/connection-error.ts';
import type { SignInPlatform } from '../../engine/platform.ts';
import type { Ms365Connection } from './connection.ts';

const unavailable = (): Promise<never> =>
  Promise.reject(
    new ConnectionError('unexpected', 'This platform has no rules yet.', 'Update Parapet.'),
  );

export const ms365: SignInPlatform<Ms365Connection> = {
  code: 'MS365',
  rules: [],
  kinds: {},
  identify: unavailable,
  scan: unavailable,
  samples: async () => [],
};
