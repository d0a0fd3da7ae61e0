import type { FetchedAlerts } from '../../scanner/platforms/halcyon/alert-feed.ts';
import type { RansomwareAlert } from '../../shared/contract/halcyon.ts';
import { alertSearchText, levelOf, triageOf } from '../../shared/domain/ransomware-alert.ts';
import { DAY } from '../../shared/domain/time.ts';
import { batches, saveRows } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { derivedId } from '../ids.ts';
import { alert as notifyAdmins } from '../notifications/alerts.ts';
import { accountInWords } from '../sources/queries.ts';
import { storable } from '../store/scan.ts';
import { queueRansomwareAlerts } from '../webhooks/events.ts';
import { alertOf } from './queries.ts';

export const ALERTS_KEPT_FOR = 90 * DAY;

const ALERTS_NAMED = 3;
const NEW_AGAIN_AFTER = 7 * DAY;

/** By Halcyon's id. */
export type KnownAlerts = ReadonlyMap<string, RansomwareAlert>;

export async function readKnownAlerts(db: CompanyDb, sourceId: string): Promise<KnownAlerts> {
  const rows = await db
    .selectFrom('ransomware_alerts')
    .select('detail')
    .where('source_id', '=', sourceId)
    .execute();
  return new Map(rows.map(alertOf).map((alert) => [alert.id, alert]));
}

function rowId(sourceId: string, { id }: RansomwareAlert): string {
  return derivedId('alert', sourceId, id);
}

export function alertRow(sourceId: string, alert: RansomwareAlert): Row<'ransomware_alerts'> {
  return {
    id: rowId(sourceId, alert),
    source_id: sourceId,
    last_at: Date.parse(alert.updated_at),
    level: levelOf(alert),
    triage: triageOf(alert),
    search: storable(alertSearchText(alert)),
    detail: JSON.stringify(alert),
  };
}

/** Halcyon rolls a new attack into an old alert of its kind, even one that nobody has reviewed. */
export function isNews(alert: RansomwareAlert, before: RansomwareAlert | undefined): boolean {
  if (triageOf(alert) !== 'New') return false;
  if (!before) return true;
  const quietFor = Date.parse(alert.updated_at) - Date.parse(before.updated_at);
  const gotThrough = levelOf(before) === 'Block' && levelOf(alert) !== 'Block';
  return quietFor > 0 && (triageOf(before) !== 'New' || gotThrough || quietFor >= NEW_AGAIN_AFTER);
}

/** Updates by id. Gives the alerts that are news. */
export async function storeAlerts(
  db: CompanyDb,
  sourceId: string,
  known: KnownAlerts,
  { alerts, isWhole, since, now }: FetchedAlerts & { since: number; now: number },
): Promise<RansomwareAlert[]> {
  const changed = alerts
    .map((alert) => ({
      ...alert,
      asset: { name: alert.asset.name ?? known.get(alert.id)?.asset.name ?? null },
    }))
    .filter((alert) => JSON.stringify(alert) !== JSON.stringify(known.get(alert.id)));
  await saveRows(
    db,
    'ransomware_alerts',
    changed.map((alert) => alertRow(sourceId, alert)),
  );

  const listed = new Set(alerts.map(({ id }) => id));
  const gone = [...known.values()].filter(({ id, updated_at }) => {
    const at = Date.parse(updated_at);
    return !listed.has(id) && (at < now - ALERTS_KEPT_FOR || (isWhole && at > since));
  });
  for (const ids of batches(gone.map((alert) => rowId(sourceId, alert)))) {
    await db.deleteFrom('ransomware_alerts').where('id', 'in', ids).execute();
  }

  return changed.filter((alert) => isNews(alert, known.get(alert.id)));
}

/** One notification, however many came at once. Those that were not blocked are named first. */
export async function announceAlerts(
  tx: CompanyTransaction,
  source: Row<'sources'>,
  alerts: readonly RansomwareAlert[],
): Promise<void> {
  if (alerts.length === 0) return;
  const isBlocked = (alert: RansomwareAlert): number => Number(levelOf(alert) === 'Block');
  const sorted = alerts.toSorted((a, b) => isBlocked(a) - isBlocked(b));
  const named = sorted
    .slice(0, ALERTS_NAMED)
    .map(({ description, asset }) =>
      `${description}${asset.name ? `, on ${asset.name}` : ''}`.slice(0, 200),
    );
  const more = alerts.length > named.length ? `; and ${alerts.length - named.length} more` : '';
  const summary = `${alerts.length} new ransomware ${alerts.length === 1 ? 'alert' : 'alerts'} in ${accountInWords(source)}.`;
  await queueRansomwareAlerts(tx, source, summary, sorted);
  await notifyAdmins(tx, {
    type: 'RANSOMWARE_ALERT',
    message: summary,
    detail: storable(`${named.join('; ')}${more}.`),
    data: { integration_id: source.id, platform: 'HALCYON' },
  });
}
