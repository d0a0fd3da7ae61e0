import type { Client } from '../../shared/contract/portfolio.ts';
import { DAY } from '../../shared/domain/time.ts';
import { isStale } from '../../shared/offline/ages.ts';
import type { Company } from '../companies/create.ts';
import { planOf } from '../companies/plans.ts';
import { TREND_DAYS } from '../dashboard/posture.ts';
import type { ServerDb } from '../db/database.ts';
import { scopeTo } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import type { Services } from '../services.ts';
import { postureColumn, summarize } from './summary.ts';

/** One part of each client's stored summary, by client id. A plan with no findings has none. */
export async function readSummaries(
  db: ServerDb,
  clients: readonly Company[],
  part: 'posture' | 'rules',
  services: Services,
): Promise<Map<string, string>> {
  const ids = clients
    .filter((client) => planOf(client, services.plans).type === 'ESSENTIAL')
    .map(({ id }) => id);
  if (ids.length === 0) return new Map();
  const rows = await db
    .selectFrom('summaries')
    .select(['company_id', `${part} as text`])
    .where('company_id', 'in', ids)
    .execute();
  const summaries = new Map(rows.map(({ company_id, text }) => [company_id, text]));
  // One that has not been scanned since data format 2, or ever, has no summary yet.
  for (const id of ids.filter((each) => !summaries.has(each))) {
    summaries.set(id, (await summarize(scopeTo(db, id), services.now()))[part]);
  }
  return summaries;
}

/** With no account, or one that is unscanned or broken, a client may be failing any rule. */
export function isUnread(summary: string | undefined): boolean {
  return summary === undefined || !postureColumn.read(summary).isEverySourceRead;
}

export function postureView(summary: string, scanning: number, now: number): Client['posture'] {
  const { grade, trend, checkedAt, madeAt, ...rest } = postureColumn.read(summary);
  const daysSince = Math.min(
    Math.max(Math.floor(now / DAY) - Math.floor(madeAt / DAY), 0),
    TREND_DAYS,
  );
  const unchanged = trend.length === 0 ? [] : Array.from({ length: daysSince }, () => rest.score);
  return {
    ...rest,
    grade: { ...grade, isStale: isStale(checkedAt, now) },
    trend: [...trend, ...unchanged].slice(-TREND_DAYS),
    scanning,
    lastScanAt: isoTime(checkedAt),
  };
}

export interface ClientFacts {
  analysts: Map<string, { user_id: string }[]>;
  muted: Set<string>;
  withMembers: Set<string>;
  jobs: Map<string, unknown[]>;
}

/** `analysts` and `muted` are by link; the others by client. */
export async function readClientFacts(
  db: ServerDb,
  providerId: string,
  userId: string,
): Promise<ClientFacts> {
  const links = db.selectFrom('provider_links').where('provider_id', '=', providerId);
  const analysts = await db
    .selectFrom('client_analysts')
    .selectAll()
    .where('link_id', 'in', links.select('id'))
    .orderBy('user_id')
    .execute();
  const muted = await db
    .selectFrom('client_mutes')
    .select('link_id')
    .where('user_id', '=', userId)
    .execute();
  const clientIds = links.select('client_id').$narrowType<{ client_id: string }>();
  const peopled = await db
    .selectFrom('memberships')
    .select('company_id')
    .distinct()
    .where('company_id', 'in', clientIds)
    .execute();
  const jobs = await db
    .selectFrom('jobs')
    .select('company_id')
    .where('company_id', 'in', clientIds)
    .execute();
  return {
    analysts: Map.groupBy(analysts, ({ link_id }) => link_id),
    muted: new Set(muted.map(({ link_id }) => link_id)),
    withMembers: new Set(peopled.map(({ company_id }) => company_id)),
    jobs: Map.groupBy(jobs, ({ company_id }) => company_id),
  };
}
