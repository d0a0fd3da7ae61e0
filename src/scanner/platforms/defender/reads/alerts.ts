import { z } from 'zod';
import { DAY } from '../../../../shared/domain/time.ts';
import { assetRef } from '../../../engine/asset-ref.ts';
import type { Listed } from '../../../engine/read.ts';
import { type DefenderReads, listing, oneOf, optionalText, optionalTime } from '../define.ts';
import { type Alert, LEVELS } from '../facts.ts';
import { NOT_FOUND } from '../failures.ts';

/** So long that the fix shows, and no longer, or old alerts would fill the inventory. */
const RESOLVED_KEPT_FOR = 30 * DAY;

const alert = z.object({
  id: z.string(),
  title: optionalText,
  severity: oneOf([...LEVELS, 'UnSpecified']),
  status: oneOf(['New', 'InProgress', 'Resolved']),
  computerDnsName: optionalText,
  alertCreationTime: optionalTime,
  lastUpdateTime: optionalTime,
});

type AlertRow = z.output<typeof alert>;

function listed({
  id,
  title,
  severity,
  status,
  computerDnsName: device,
  alertCreationTime: raisedAt,
}: AlertRow): Listed<Alert> {
  const name = `${title ?? 'Alert'}${device ? ` on ${device}` : ''}`;
  return { ...assetRef('alert', id, name, raisedAt), fact: { severity, status, raisedAt, device } };
}

function isJudged({ severity, status, lastUpdateTime }: AlertRow, now: number): boolean {
  if (severity !== 'High' && severity !== 'Medium' && severity !== null) return false;
  return status !== 'Resolved' || now - Date.parse(lastUpdateTime ?? '') < RESOLVED_KEPT_FOR;
}

export const alertReads: DefenderReads<'alert'> = {
  alert: listing({
    service: 'Alerts',
    permission: '/api/alerts',
    on: 'tenant',
    lists: 'alert',
    goneOn: [NOT_FOUND],
    list: async (defender) =>
      (await defender.list('/api/alerts', alert))
        .filter((row) => isJudged(row, defender.now))
        .map(listed),
    one: async (defender, { resource }) => [
      listed(await defender.get('/api/alerts', `/${encodeURIComponent(resource)}`, alert)),
    ],
  }),
};
