import { sortBy } from '../../scanner/engine/order.ts';
import type { ScannedAsset, ScannedFinding } from '../../scanner/engine/result.ts';
import { batches } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { assetId } from '../ids.ts';
import { diffAssets, kindsJudged, type Change } from './diff-assets.ts';
import { diffFindings } from './diff-findings.ts';
import type { Scan } from './scan.ts';

/** Small enough for a slice's rows to be freed while they are young. */
const SLICE_SIZE = 300;

/** Some of a scan's assets. A large account is compared slice by slice, so that memory stays flat. */
export interface Slice {
  storedIds: string[];
  assets: ScannedAsset[];
  findings: ScannedFinding[];
}

export interface Diff {
  assets: Change<Row<'assets'>>[];
  findings: Change<Row<'findings'>>[];
}

/** Every asset that was scanned, or is stored and within the scan's reach. */
export async function slicesOf(db: CompanyDb, scan: Scan): Promise<Slice[]> {
  const unseen = new Set((await storedIds(db, scan)).map(({ id }) => id));
  const slices: Slice[] = [];
  const byExternalId = new Map<string, Slice>();
  function sliceOf(externalId: string): Slice {
    const known = byExternalId.get(externalId);
    if (known) return known;
    const place = Math.floor(byExternalId.size / SLICE_SIZE);
    const slice = (slices[place] ??= { storedIds: [], assets: [], findings: [] });
    byExternalId.set(externalId, slice);
    const id = unseen.size > 0 && assetId(scan.sourceId, externalId);
    if (id && unseen.delete(id)) slice.storedIds.push(id);
    return slice;
  }
  // In the order of the largest index, which is then written page by page.
  for (const asset of sortBy(scan.result.assets, ({ name }) => name))
    sliceOf(asset.externalId).assets.push(asset);
  for (const finding of scan.result.findings) sliceOf(finding.externalId).findings.push(finding);
  for (const ids of batches([...unseen])) slices.push({ storedIds: ids, assets: [], findings: [] });
  return slices;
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
  const { storedIds: ids, assets, findings } = slice;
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
