import type { ScannedAsset, ScannedFinding } from '../../scanner/engine/result.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { assetId } from '../ids.ts';
import { diffAssets, kindsJudged, type Change } from './diff-assets.ts';
import { diffFindings } from './diff-findings.ts';
import type { Scan } from './scan.ts';

/** Small enough for a slice's rows to be freed while they are young. */
const SLICE_SIZE = 300;

/** Some of a scan's assets. A large account is compared slice by slice, so that memory stays flat. */
export type Slice = Subject[];

interface Subject {
  id: string;
  isStored: boolean;
  assets: ScannedAsset[];
  findings: ScannedFinding[];
}

export interface Diff {
  assets: Change<Row<'assets'>>[];
  findings: Change<Row<'findings'>>[];
}

/** Every asset that was scanned, or is stored and within the scan's reach. */
export async function slicesOf(db: CompanyDb, scan: Scan): Promise<Slice[]> {
  const subjects = new Map<string, Subject>();
  const byExternalId = new Map<string, Subject>();
  function subjectOf(id: string): Subject {
    const subject = subjects.get(id) ?? { id, isStored: false, assets: [], findings: [] };
    subjects.set(id, subject);
    return subject;
  }
  function scanned(externalId: string): Subject {
    const subject = byExternalId.get(externalId) ?? subjectOf(assetId(scan.sourceId, externalId));
    byExternalId.set(externalId, subject);
    return subject;
  }
  for (const { id } of await storedIds(db, scan)) subjectOf(id).isStored = true;
  // `concat` makes lists of the exact length, where `push` would reserve room for seventeen.
  for (const asset of scan.result.assets) {
    const subject = scanned(asset.externalId);
    subject.assets = subject.assets.concat(asset);
  }
  for (const finding of scan.result.findings) {
    const subject = scanned(finding.externalId);
    subject.findings = subject.findings.concat(finding);
  }
  // In the order of the indexes, which are then read and written page by page.
  const sorted = [...subjects.values()].toSorted((a, b) => (a.id < b.id ? -1 : 1));
  return Array.from({ length: Math.ceil(sorted.length / SLICE_SIZE) }, (_, place) =>
    sorted.slice(place * SLICE_SIZE, (place + 1) * SLICE_SIZE),
  );
}

function storedIds(db: CompanyDb, scan: Scan): Promise<{ id: string }[]> {
  const all = db.selectFrom('assets').select('id').where('source_id', '=', scan.sourceId);
  if (!scan.recheck) return all.execute();
  const { externalId } = scan.recheck;
  if (externalId !== undefined)
    return all.where('id', '=', assetId(scan.sourceId, externalId)).execute();
  const kinds = new Set([...kindsJudged(scan), ...scan.result.assets.map(({ kind }) => kind)]);
  return all.where('kind', 'in', [...kinds]).execute();
}

export async function diffSlice(db: CompanyDb, slice: Slice, whole: Scan): Promise<Diff> {
  const ids = slice.filter(({ isStored }) => isStored).map(({ id }) => id);
  const stored =
    ids.length === 0
      ? { assets: [], findings: [] }
      : {
          assets: await db.selectFrom('assets').selectAll().where('id', 'in', ids).execute(),
          findings: await db
            .selectFrom('findings')
            .selectAll()
            .where('asset_id', 'in', ids)
            .execute(),
        };
  const assets = slice.flatMap((subject) => subject.assets);
  const findings = slice.flatMap((subject) => subject.findings);
  const scan = { ...whole, result: { ...whole.result, assets, findings } };
  const { changes, sightings } = diffAssets(stored.assets, scan);
  const diff = { assets: changes, findings: diffFindings(stored.findings, sightings, scan) };
  const names = new Map(
    [...stored.assets, ...changes.map(({ after }) => after)].map(({ id, name_search }) => [
      id,
      name_search,
    ]),
  );
  for (const { after } of diff.findings) after.asset_name_search = names.get(after.asset_id) ?? '';
  return diff;
}
