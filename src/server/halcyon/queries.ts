import type {
  AlertQuery,
  HalcyonDashboard,
  HalcyonStatus,
  listHalcyonAlerts,
  RansomwareAlert,
} from '../../shared/contract/halcyon.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import type { Row } from '../db/schema.ts';
import { contains } from '../db/search.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { errorColumn, halcyonSettingsOf } from '../sources/settings.ts';
import { feedErrorColumn, readFeed } from './feed.ts';

export function alertOf({ detail }: Pick<Row<'ransomware_alerts'>, 'detail'>): RansomwareAlert {
  return JSON.parse(detail) as RansomwareAlert;
}

export async function readAlerts(
  db: CompanyDb,
  query: AlertQuery,
): Promise<RouteOutput<typeof listHalcyonAlerts>> {
  const { id, page, pageSize, level, triage, search } = query;
  let matching = db.selectFrom('ransomware_alerts').where('source_id', '=', id);
  if (level) matching = matching.where('level', '=', level);
  if (triage) matching = matching.where('triage', '=', triage);
  if (search) matching = matching.where(contains('ransomware_alerts.search', search));
  const { total } = await matching
    .select(({ fn }) => fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  const rows = await matching
    .select('detail')
    .orderBy('last_at', 'desc')
    .orderBy('id')
    .limit(pageSize)
    .offset((page - 1) * pageSize)
    .execute();
  return { alerts: rows.map(alertOf), total, totalPages: Math.ceil(total / pageSize) };
}

export async function readStatus(db: CompanyDb, source: Row<'sources'>): Promise<HalcyonStatus> {
  const feed = await readFeed(db, source.id);
  const settings = halcyonSettingsOf(source);
  const error = feed?.error ? feedErrorColumn.read(feed.error) : null;
  const isRoleTooLow = error?.problem === 'role';
  const isPasswordRefused = error !== null && feed?.due_at === null;
  const scanNeedsIt =
    source.last_error !== null && errorColumn.read(source.last_error).needsReconnect;
  return {
    requiresReauth: isRoleTooLow || isPasswordRefused || scanNeedsIt,
    isRoleTooLow,
    username: settings?.username ?? null,
    region: settings?.region ?? null,
    error: error && { message: error.message, cure: error.cure },
    isFetching: Boolean(feed?.claim),
    fetchedAt: isoTime(feed?.fetched_at ?? null),
    nextFetchAt: isoTime(feed?.due_at ?? null),
  };
}

function sum(groups: readonly { count: number }[]): number {
  return groups.reduce((total, { count }) => total + count, 0);
}

export async function readDashboard(db: CompanyDb, sourceId: string): Promise<HalcyonDashboard> {
  const alerts = await db
    .selectFrom('ransomware_alerts')
    .select(({ fn }) => ['level', 'triage', fn.countAll<number>().as('count')])
    .where('source_id', '=', sourceId)
    .groupBy(['level', 'triage'])
    .execute();
  const devices = await db
    .selectFrom('devices')
    .select(({ fn }) => ['halcyon_state', fn.countAll<number>().as('count')])
    .where('halcyon_id', '=', sourceId)
    .groupBy('halcyon_state')
    .execute();
  const untriaged = alerts.filter(({ triage }) => triage === 'New');
  const byLevel = [...Map.groupBy(alerts, ({ level }) => level)].map(
    ([level, groups]) => [level, sum(groups)] as const,
  );
  return {
    alerts: {
      total: sum(alerts),
      new: sum(untriaged),
      newNotBlocked: sum(untriaged.filter(({ level }) => level !== 'Block')),
      byLevel: Object.fromEntries(byLevel),
    },
    devices: {
      total: sum(devices),
      byState: Object.fromEntries(
        devices.map(({ halcyon_state, count }) => [halcyon_state ?? 'Unknown', count]),
      ),
    },
  };
}
