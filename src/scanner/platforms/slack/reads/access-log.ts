import { z } from 'zod';
import { DAY } from '../../../../shared/domain/time.ts';
import type { SlackClient } from '../client.ts';
import { detail, IDLE_DAYS, type SlackReads } from '../define.ts';

const FROM_LOG = { service: 'Access log', permission: 'team.accessLogs' };

const page = z.object({
  logins: z.array(z.object({ user_id: z.string(), date_last: z.number() })),
});

type LastAccess = ReadonlyMap<string, number>;

/** Slack promises no order, so only `isEnough` ends the reading early. */
async function readLog(
  slack: SlackClient,
  isEnough?: (log: LastAccess) => boolean,
): Promise<LastAccess> {
  const log = new Map<string, number>();
  // `limit` asks for a cursor, where numbered pages end at the hundredth.
  for await (const { logins } of slack.pages('team.accessLogs', { limit: '999' }, page)) {
    for (const { user_id: id, date_last: seconds } of logins) {
      log.set(id, Math.max(log.get(id) ?? 0, seconds * 1000));
    }
    if (isEnough?.(log)) break;
  }
  if (log.size === 0) throw new Error('it lacks even the admin who signed in.');
  return log;
}

function lastAccessIn(log: LastAccess, id: string): string | null {
  const at = log.get(id);
  return at === undefined ? null : new Date(at).toISOString();
}

export const accessLogReads: SlackReads<'accessLog' | 'lastAccess'> = {
  accessLog: detail({
    ...FROM_LOG,
    on: 'workspace',
    isTransient: true,
    read: (slack) => readLog(slack),
  }),
  lastAccess: detail({
    ...FROM_LOG,
    on: 'member',
    needs: ['accessLog'],
    read: (_slack, { resource }, { accessLog }) => lastAccessIn(accessLog, resource),
    one: async (slack, { resource }) => {
      const since = slack.now - IDLE_DAYS * DAY;
      return lastAccessIn(
        await readLog(slack, (log) => (log.get(resource) ?? 0) >= since),
        resource,
      );
    },
  }),
};
