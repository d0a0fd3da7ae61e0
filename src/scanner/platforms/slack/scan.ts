import { z } from 'zod';
import { assetRef } from '../../engine/asset-ref.ts';
import { ConnectionError } from '../../engine/connection-error.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { cannotBegin } from '../../engine/token-api.ts';
import { catalogue } from './catalogue.ts';
import { SlackClient } from './client.ts';
import type { SlackConnection } from './connection.ts';
import { isAdmin } from './facts.ts';
import { AS_ADMIN } from './failures.ts';
import { findMember } from './reads/members.ts';

const identity = z
  .object({ team_id: z.string(), team: z.string(), user_id: z.string() })
  .transform(({ team_id: account, team: name, user_id: userId }) => ({ account, name, userId }));

async function withWorkspace<Value>(
  connection: SlackConnection,
  options: ScanOptions,
  work: (slack: SlackClient, who: z.output<typeof identity>) => Promise<Value>,
): Promise<Value> {
  const slack = new SlackClient(connection, options);
  try {
    const who = await slack.get('auth.test', {}, identity).catch((error: unknown) => {
      options.signal?.throwIfAborted();
      throw cannotBegin(error, 'auth.test');
    });
    return await work(slack, who);
  } finally {
    slack.close();
  }
}

export function identifyWorkspace(
  connection: SlackConnection,
): Promise<{ account: string; name: string }> {
  return withWorkspace(
    connection,
    { now: Date.now() },
    async (slack, { account, name, userId }) => {
      const [caller] = await findMember(slack, userId).catch((error: unknown) => {
        throw cannotBegin(error, 'users.info');
      });
      if (caller && isAdmin(caller.fact)) return { account, name };
      const message = `${caller?.name ?? 'A bot'} is not an admin or owner of ${name}, so Slack would hide who has two-factor authentication.`;
      throw new ConnectionError('role', message, AS_ADMIN);
    },
  );
}

export function scanWorkspace(
  connection: SlackConnection,
  options: ScanOptions,
): Promise<ScanResult> {
  return withWorkspace(connection, options, (client, { account, name }) => {
    const root = assetRef('workspace', account, name);
    return runScan(catalogue, { client, account, root, ancestorOf: () => root }, options);
  });
}
