import { afterAll, beforeEach } from 'vitest';
import type { ScanOptions } from '../../../src/scanner/engine/platform.ts';
import type { SlackConnection } from '../../../src/scanner/platforms/slack/connection.ts';
import { slack } from '../../../src/scanner/platforms/slack/platform.ts';
import { startSlack } from './stand-in.ts';
import { healthyWorkspace } from './workspace.ts';

/** One stand-in for a test file, put back to a healthy workspace before each test. */
export async function setUpSlack() {
  const api = await startSlack();
  afterAll(api.close);
  beforeEach(() => {
    const unset = { pageSize: undefined, intercept: undefined, acceptsToken: undefined };
    Object.assign(api, unset, { workspace: healthyWorkspace(), requests: [] });
  });
  const connection: SlackConnection = {
    token: async () => 'token',
    apiUrl: api.url,
    patience: { timeoutMs: 30_000, backoffMs: 0.05, giveUpMs: 60_000 },
    directory: { departedEmails: ['left@contoso.example'] },
  };
  const scan = (options: Partial<ScanOptions> = {}, more: Partial<SlackConnection> = {}) =>
    slack.scan({ ...connection, ...more }, { now: Date.now(), ...options });
  return { api, connection, scan };
}
