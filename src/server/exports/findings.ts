import { setImmediate as breathe } from 'node:timers/promises';
import { EXPORT_BATCH, type ExportFinding, type ExportGroup } from '../../shared/export/model.ts';
import type { Gap } from '../../shared/domain/verdict.ts';
import type { CompanyDb, Tenant } from '../db/tenant.ts';
import type { Tally } from '../opportunities/ranked.ts';
import { gapColumn } from '../store/columns.ts';

/**
 * A slow download must not hold a database connection, so each batch is a read of its own. The ids
 * are listed first, so that a scan which ends meanwhile can neither repeat a finding nor skip one.
 */
export function findingsInBatches(
  tenant: Tenant,
  tally: Tally,
  accountGap: Gap | undefined,
): ExportGroup['findings'] {
  return async function* batches(wanted) {
    const skipsPasses = wanted === 'all but passes';
    const ids = await tenant.read((db) => listIds(db, tally, skipsPasses && !accountGap));
    for (let start = 0; start < ids.length; start += EXPORT_BATCH) {
      const some = ids.slice(start, start + EXPORT_BATCH);
      const read = await tenant.read((db) => readFindings(db, some, accountGap));
      const batch = skipsPasses ? read.filter(({ verdict }) => verdict !== 'pass') : read;
      if (batch.length > 0) yield batch;
      await breathe();
    }
  };
}

async function listIds(db: CompanyDb, tally: Tally, skipsPasses: boolean): Promise<string[]> {
  const rows = await db
    .selectFrom('findings')
    .select(['id', 'state', 'gap_cause'])
    .where('source_id', '=', tally.source_id)
    .where('rule_code', '=', tally.rule_code)
    .where('state', 'in', ['fail', 'none', 'pass'])
    .orderBy('state')
    .orderBy('asset_name_search')
    .orderBy('asset_id')
    .execute();
  const { passes = [], others = [] } = Object.groupBy(rows, ({ state, gap_cause }) =>
    state === 'pass' && gap_cause === null ? 'passes' : 'others',
  );
  return (skipsPasses ? others : [...others, ...passes]).map(({ id }) => id);
}

/** In the order of `ids`. */
async function readFindings(
  db: CompanyDb,
  ids: readonly string[],
  accountGap: Gap | undefined,
): Promise<ExportFinding[]> {
  const rows = await db
    .selectFrom('findings')
    // Every finding has its asset, but with an inner join SQLite reads all of the company's first.
    .leftJoin('assets', 'assets.id', 'findings.asset_id')
    .leftJoin('exemptions', 'exemptions.id', 'findings.id')
    .select(['findings.id', 'findings.state', 'findings.state_since', 'findings.evidence'])
    .select(['findings.exposure', 'findings.gap', 'assets.external_id', 'assets.resource'])
    .select(['assets.name', 'assets.kind', 'assets.region', 'exemptions.reason'])
    .select(['exemptions.first_name', 'exemptions.last_name', 'exemptions.expires_at'])
    .where('findings.id', 'in', ids)
    .$narrowType<{ external_id: string; resource: string; name: string; kind: string }>()
    .execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((id): ExportFinding | [] => {
    const row = byId.get(id);
    if (!row || row.state === 'gone') return [];
    const { name, kind, region, resource, reason } = row;
    const asset = { id, externalId: row.external_id, resource, name, kind, region };
    const gap = row.gap === null ? accountGap : gapColumn.read(row.gap);
    // A failure stays one until it is read to be fixed; a pass that is not read again does not.
    if (row.state === 'none' || (row.state === 'pass' && gap)) {
      return { ...asset, verdict: 'unknown', evidence: gap?.message ?? '', gap };
    }
    const by = `${row.first_name} ${row.last_name}`.trim();
    const isExempted = row.state === 'fail' && reason !== null;
    return {
      ...asset,
      verdict: row.state,
      evidence: row.evidence,
      exposure: row.exposure,
      gap,
      since: row.state_since,
      exemption: isExempted ? { reason, by, expiresAt: row.expires_at } : undefined,
    };
  });
}
