import { ConnectionError } from '../../engine/connection-error.ts';
import type { SignInPlatform } from '../../engine/platform.ts';
import type { SlackConnection } from './connection.ts';

const unavailable = (): Promise<never> =>
  Promise.reject(
    new ConnectionError('unexpected', 'This platform has no rules yet.', 'Update Parapet.'),
  );

export const slack: SignInPlatform<SlackConnection> = {
  code: 'SLACK',
  rules: [],
  kinds: {},
  identify: unavailable,
  scan: unavailable,
  samples: async () => [],
};
