import type { RansomwareAlert } from '../../shared/contract/halcyon.ts';
import { counted } from '../../shared/counted.ts';
import { readRulebook, type Rulebook } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { accountInWords } from '../sources/queries.ts';
import type { Change } from '../store/diff-assets.ts';
import { kindOfChange } from '../store/events.ts';
import { queueEvent } from './queue.ts';

type Source = Row<'sources'>;
type Finding = Row<'findings'>;

/** Receivers refuse large bodies. `count` is always the whole number. */
const ITEMS_LISTED = 20;

export function queueUrgentFindings(
  db: CompanyDb,
  tx: CompanyTransaction,
  source: Source,
  { summary, findings, rules }: { summary: string; findings: readonly Finding[]; rules: Rulebook },
): Promise<void> {
  return queueEvent(tx, 'findings.urgent', source, async () => ({
    summary,
    ...(await listFindings(db, findings, rules)),
  }));
}

export async function queueFixedFindings(
  db: CompanyDb,
  tx: CompanyTransaction,
  source: Source,
  changes: readonly Change<Finding>[],
): Promise<void> {
  const fixed = changes.filter((each) => kindOfChange(each) === 'fixed').map(({ after }) => after);
  if (fixed.length === 0) return;
  await queueEvent(tx, 'findings.fixed', source, async () => {
    const rules = await readRulebook(db);
    const priorityOf = ({ rule_code }: Finding): number => rules.active(rule_code)?.priority ?? 0;
    const counting = fixed.filter(priorityOf).toSorted((a, b) => priorityOf(a) - priorityOf(b));
    if (counting.length === 0) return null;
    return {
      summary: `${counted(counting.length, 'finding')} fixed in ${accountInWords(source)}.`,
      ...(await listFindings(db, counting, rules)),
    };
  });
}

/** Call once the scan's counts are stored. */
export function queueFinishedScan(
  db: CompanyDb,
  tx: CompanyTransaction,
  source: Source,
): Promise<void> {
  return queueEvent(tx, 'scan.finished', source, async () => {
    const rules = await readRulebook(db);
    const rows = await db
      .selectFrom('opportunities')
      .select(['rule_code', 'failing', 'exempted', 'unknown', 'passing'])
      .where('source_id', '=', source.id)
      .execute();
    const counts = { failing: 0, exempted: 0, unknown: 0, passing: 0 };
    for (const row of rows.filter(({ rule_code }) => rules.active(rule_code))) {
      counts.failing += row.failing;
      counts.exempted += row.exempted;
      counts.unknown += row.unknown;
      counts.passing += row.passing;
    }
    const result = `${counts.failing} failing, ${counts.unknown} not checked, ${counts.passing} passing`;
    return { summary: `${accountInWords(source)} was scanned: ${result}.`, counts };
  });
}

export function queueRansomwareAlerts(
  tx: CompanyTransaction,
  source: Source,
  summary: string,
  alerts: readonly RansomwareAlert[],
): Promise<void> {
  return queueEvent(tx, 'ransomware.alert', source, () => ({
    summary,
    count: alerts.length,
    alerts: alerts.slice(0, ITEMS_LISTED).map(({ id, description, asset, details }) => ({
      id,
      description,
      device: asset.name,
      user: details.username,
      action: details.action,
      lastOccurredAt: details.lastOccurredAt,
    })),
  }));
}

async function listFindings(
  db: CompanyDb,
  findings: readonly Finding[],
  rules: Rulebook,
): Promise<{ count: number; findings: object[] }> {
  const listed = findings.slice(0, ITEMS_LISTED);
  const assets = await db
    .selectFrom('assets')
    .select(['id', 'resource', 'name', 'region'])
    .where(
      'id',
      'in',
      listed.map(({ asset_id }) => asset_id),
    )
    .execute();
  const assetsById = new Map(assets.map(({ id, ...asset }) => [id, asset]));
  return {
    count: findings.length,
    findings: listed.map(({ id, rule_code, asset_id, state, evidence }) => ({
      id,
      rule: rule_code,
      title: rules.find(rule_code)?.title,
      priority: rules.find(rule_code)?.priority,
      ...assetsById.get(asset_id),
      state,
      // What is gone keeps the evidence of its failure, which is no longer so.
      evidence: state === 'gone' ? null : evidence,
    })),
  };
}
