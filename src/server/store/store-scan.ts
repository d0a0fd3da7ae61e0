import type { Gap } from '../../shared/domain/verdict.ts';
import { countChanges } from '../changes/counts.ts';
import { saveRows } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction, Tenant } from '../db/tenant.ts';
import { assetId } from '../ids.ts';
import { alertToNewFindings } from '../notifications/alerts.ts';
import { storeRoster } from '../people/rosters.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { gapColumn, reportColumn } from './columns.ts';
import { diffAssets, kindsJudged, sameAsset, type Change } from './diff-assets.ts';
import { diffFindings, sameFinding } from './diff-findings.ts';
import { assetEvent, findingEvent } from './events.ts';
import { recount } from './recount.ts';
import type { Scan } from './scan.ts';

const GAPS_KEPT = 100;

interface Diff {
  /** Of the source when the diff was made. */
  revision: number;
  assets: Change<Row<'assets'>>[];
  findings: Change<Row<'findings'>>[];
}

/**
 * The one way that results enter the database: whole, in one transaction, with their events,
 * counts, people's accounts and notification. `mayStore` runs first in that transaction and `alsoStore` last. Returns
 * the findings that changed, or null if the source is gone or `mayStore` said no.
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
    return source && diffScan(db, source.revision, scan);
  });
  return tenant.write(async (db, tx) => {
    const source = await readSource(db, scan);
    if (!source || !(await mayStore(db))) return null;
    const isCurrent = early?.revision === source.revision;
    const diff = isCurrent ? early : await diffScan(db, source.revision, scan);
    const changes = await apply(db, source, diff, scan);
    const newDomains = await storeRoster(db, scan);
    await alsoStore?.(db, tx, newDomains);
    await refreshSummary(db, scan.endedAt);
    if (!scan.isQuiet) await alertToNewFindings(db, tx, source, changes);
    return changes;
  });
}

function readSource(db: CompanyDb, scan: Scan): Promise<Row<'sources'> | undefined> {
  return db.selectFrom('sources').selectAll().where('id', '=', scan.sourceId).executeTakeFirst();
}

async function diffScan(db: CompanyDb, revision: number, scan: Scan): Promise<Diff> {
  let assets = db.selectFrom('assets').where('source_id', '=', scan.sourceId);
  let findings = db.selectFrom('findings').where('source_id', '=', scan.sourceId);
  if (scan.recheck?.externalId !== undefined) {
    assets = assets.where('id', '=', assetId(scan.sourceId, scan.recheck.externalId));
  } else if (scan.recheck) {
    const kinds = new Set([...kindsJudged(scan), ...scan.result.assets.map(({ kind }) => kind)]);
    assets = assets.where('kind', 'in', [...kinds]);
  }
  if (scan.recheck) findings = findings.where('asset_id', 'in', assets.select('id'));
  const { changes, sightings } = diffAssets(await assets.selectAll().execute(), scan);
  return {
    revision,
    assets: changes,
    findings: diffFindings(await findings.selectAll().execute(), sightings, scan),
  };
}

async function apply(
  db: CompanyDb,
  source: Row<'sources'>,
  diff: Diff,
  scan: Scan,
): Promise<Change<Row<'findings'>>[]> {
  const assets = diff.assets.filter(({ before, after }) => !sameAsset(before, after));
  const findings = diff.findings.filter(({ before, after }) => !sameFinding(before, after));
  await saveRows(db, 'assets', diff.assets.map(latest));
  await saveRows(db, 'findings', diff.findings.map(latest));
  await saveRows(db, 'events', [
    ...assets.map((change) => assetEvent(change, scan.endedAt)),
    ...findings.map((change) => findingEvent(change, scan.endedAt)),
  ]);
  await countChanges(db, findings, scan.endedAt);
  await recount(db, findings.map(latest), scan.endedAt);

  const last = source.last_report === null ? undefined : reportColumn.read(source.last_report);
  const added = assets.filter(({ before, after }) => !after.is_gone && (!before || before.is_gone));
  const removed = assets.filter(({ after }) => after.is_gone);
  await db
    .updateTable('sources')
    .set({
      revision: source.revision + Number(diff.assets.length + diff.findings.length > 0),
      asset_count: source.asset_count + added.length - removed.length,
      last_report: reportColumn.write({
        gaps: last && findings.length === 0 ? last.gaps : await currentGaps(db, source.id),
        dataTimes: scan.recheck ? (last?.dataTimes ?? []) : scan.result.dataTimes,
      }),
      ...(scan.recheck ? {} : { last_scan_at: scan.endedAt, last_error: null }),
    })
    .where('id', '=', source.id)
    .execute();
  return findings;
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
