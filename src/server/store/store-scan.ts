import { setImmediate as breathe } from 'node:timers/promises';
import { sortBy } from '../../scanner/engine/order.ts';
import type { Gap } from '../../shared/domain/verdict.ts';
import { countChanges } from '../changes/counts.ts';
import { saveMany } from '../db/bulk.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction, Tenant } from '../db/tenant.ts';
import { orderedIds } from '../ids.ts';
import { alertToNewFindings } from '../notifications/alerts.ts';
import { storeRoster } from '../people/rosters.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { queueFixedFindings } from '../webhooks/events.ts';
import { gapColumn, reportColumn } from './columns.ts';
import { sameAsset, type Change } from './diff-assets.ts';
import { sameFinding } from './diff-findings.ts';
import { assetEvent, findingEvent, kindOfChange } from './events.ts';
import { recount } from './recount.ts';
import type { Scan } from './scan.ts';
import { diffSlice, slicesOf, type Diff, type Slice } from './slices.ts';

const GAPS_KEPT = 100;
const MOST_CHANGES_AHEAD = 20_000;

interface Plan {
  /** Of the source when it was made. */
  revision: number;
  slices: Slice[];
  /** Of the first slices, or of all unless very much has changed. */
  diffs: Diff[];
}

/**
 * The one way that results enter the database: whole, in one transaction, with their events,
 * counts, people's accounts and notification. `mayStore` runs first in that transaction and `alsoStore` last. Returns
 * the findings whose change is news, or null if the source is gone or `mayStore` said no.
 */
export async function storeScan(
  tenant: Tenant,
  scan: Scan,
  mayStore: (db: CompanyDb) => Promise<boolean> = async () => true,
  alsoStore?: (db: CompanyDb, tx: CompanyTransaction, domains: string[]) => Promise<void>,
): Promise<Change<Row<'findings'>>[] | null> {
  // The slow part happens before the write lock is taken.
  const early = await tenant.read(async (db) => {
    const source = await readSource(db, scan);
    return source && planScan(db, source.revision, scan);
  });
  return tenant.write(async (db, tx) => {
    const source = await readSource(db, scan);
    if (!source || !(await mayStore(db))) return null;
    const isCurrent = early?.revision === source.revision;
    const plan = isCurrent ? early : await planScan(db, source.revision, scan);
    const news = await apply(db, source, plan, scan);
    const newDomains = await storeRoster(db, scan);
    await alsoStore?.(db, tx, newDomains);
    await refreshSummary(db, scan.endedAt);
    if (!scan.isQuiet) await alertToNewFindings(db, tx, source, news);
    await queueFixedFindings(db, tx, source, news);
    return news;
  });
}

function readSource(db: CompanyDb, scan: Scan): Promise<Row<'sources'> | undefined> {
  return db.selectFrom('sources').selectAll().where('id', '=', scan.sourceId).executeTakeFirst();
}

async function planScan(db: CompanyDb, revision: number, scan: Scan): Promise<Plan> {
  const plan: Plan = { revision, slices: await slicesOf(db, scan), diffs: [] };
  let changes = 0;
  for (const slice of plan.slices) {
    if (changes > MOST_CHANGES_AHEAD) break;
    const diff = await diffSlice(db, slice, scan);
    plan.diffs.push(diff);
    changes += diff.assets.length + diff.findings.length;
    if (plan.slices.length > 1) await breathe();
  }
  return plan;
}

async function apply(
  db: CompanyDb,
  source: Row<'sources'>,
  plan: Plan,
  scan: Scan,
): Promise<Change<Row<'findings'>>[]> {
  const at = scan.endedAt;
  const eventId = orderedIds();
  const news = [];
  const changedRules = new Set<string>();
  let assetCount = source.asset_count;
  let hasWritten = false;
  let hasGapChanged = false;
  for (const [place, slice] of plan.slices.entries()) {
    const diff = plan.diffs[place] ?? (await diffSlice(db, slice, scan));
    const assets = diff.assets.filter(({ before, after }) => !sameAsset(before, after));
    const findings = diff.findings.filter(({ before, after }) => !sameFinding(before, after));
    await saveMany(db, 'assets', diff.assets.map(latest));
    await saveMany(db, 'findings', byAsset(diff.findings.map(latest)));
    await followRenames(db, assets);
    const events = [
      ...assets.map((each) => assetEvent(eventId(), each, at)),
      ...findings.map((each) => findingEvent(eventId(), each, at)),
    ];
    await saveMany(db, 'events', byAsset(events));

    hasWritten ||= diff.assets.length + diff.findings.length > 0;
    for (const { before, after } of assets)
      assetCount += Number(!after.is_gone) - Number(before?.is_gone === 0);
    for (const change of findings) {
      changedRules.add(change.after.rule_code);
      hasGapChanged ||= (change.before?.gap ?? null) !== change.after.gap;
      if (kindOfChange(change)) news.push(change);
    }
    // Leases are renewed, and garbage is freed, only between turns of the event loop.
    if (plan.slices.length > 1) await breathe();
  }
  await countChanges(db, news, at);
  await recount(
    db,
    [...changedRules].map((rule_code) => ({ source_id: source.id, rule_code })),
    at,
  );

  const last = source.last_report === null ? undefined : reportColumn.read(source.last_report);
  await db
    .updateTable('sources')
    .set({
      revision: source.revision + Number(hasWritten),
      asset_count: assetCount,
      last_report: reportColumn.write({
        gaps: hasGapChanged ? await currentGaps(db, source.id) : (last?.gaps ?? []),
        dataTimes: scan.recheck ? (last?.dataTimes ?? []) : scan.result.dataTimes,
      }),
      ...(scan.recheck ? {} : { last_scan_at: at, last_error: null }),
    })
    .where('id', '=', source.id)
    .execute();
  return news;
}

async function followRenames(db: CompanyDb, assets: Diff['assets']): Promise<void> {
  for (const { before, after } of assets) {
    if (!before || before.name_search === after.name_search) continue;
    await db
      .updateTable('findings')
      .set({ asset_name_search: after.name_search })
      .where('asset_id', 'in', [after.id])
      .execute();
  }
}

/** An asset's rows share a page of the indexes by asset, which is then touched once. */
function byAsset<Item extends { asset_id: string }>(rows: Item[]): Item[] {
  return sortBy(rows, ({ asset_id }) => asset_id);
}

function latest<Item>({ after }: Change<Item>): Item {
  return after;
}

/** One example of each call and cause. */
async function currentGaps(db: CompanyDb, sourceId: string): Promise<Gap[]> {
  const rows = await db
    .selectFrom('findings')
    .select('gap')
    .distinct()
    .where('source_id', '=', sourceId)
    .where('gap', 'is not', null)
    .execute();
  const gaps = rows
    .flatMap(({ gap }) => gap ?? [])
    .toSorted()
    .map(gapColumn.read);
  const distinct = new Map(gaps.map((gap) => [`${gap.permission} ${gap.cause}`, gap]));
  return [...distinct.values()].slice(0, GAPS_KEPT);
}
