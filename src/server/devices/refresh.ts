import { platformOf } from '../../scanner/platforms/registry.ts';
import type { DeviceRecord } from '../../shared/contract/devices.ts';
import type { UserDetail } from '../../shared/contract/identity.ts';
import type { Verdict } from '../../shared/domain/verdict.ts';
import { batches, saveRows } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { sourceName } from '../sources/queries.ts';
import { factsColumn } from '../store/columns.ts';
import { describeDevice, joinRecords } from './join.ts';
import { readOwners } from './owners.ts';
import { rowOf } from './queries.ts';

function verdictOf({ state, gap_cause }: Pick<Row<'findings'>, 'state' | 'gap_cause'>): Verdict {
  if (state === 'fail') return 'fail';
  return state === 'pass' && gap_cause === null ? 'pass' : 'unknown';
}

async function readRecords(db: CompanyDb, source: Row<'sources'>): Promise<DeviceRecord[]> {
  const { id: integrationId, platform } = source;
  const describe = platformOf(platform)?.device;
  if (!describe) return [];
  const assets = await db
    .selectFrom('assets')
    .select(['id', 'name', 'facts'])
    .where('source_id', '=', integrationId)
    .where('kind', '=', 'device')
    .where('is_gone', '=', 0)
    .orderBy('id')
    .execute();
  const findings = await db
    .selectFrom('findings')
    .select(['asset_id', 'rule_code', 'state', 'gap_cause'])
    .where('source_id', '=', integrationId)
    .where('state', '!=', 'gone')
    .execute();
  const byAsset = Map.groupBy(findings, ({ asset_id }) => asset_id);
  return assets.map(({ id, name, facts }) => {
    const verdicts = (byAsset.get(id) ?? []).map(
      (each) => [each.rule_code, verdictOf(each)] as const,
    );
    const report = describe({ name, facts: factsColumn.read(facts) }, Object.fromEntries(verdicts));
    return { ...report, id, platform, integrationId, accountName: sourceName(source) };
  });
}

/** Joins what each platform knows of the company's computers, and gives each its owner. */
export async function refreshDevices(
  db: CompanyDb,
  sources: readonly Row<'sources'>[],
  everyone: readonly UserDetail[],
): Promise<void> {
  const records = [];
  for (const source of sources) records.push(await readRecords(db, source));
  const computers = joinRecords(records.flat());
  const stored = await db.selectFrom('devices').select(['id', 'detail']).execute();
  if (computers.length + stored.length === 0) return;
  const ownerOf = await readOwners(db, everyone, computers);
  const unseen = new Map(stored.map(({ id, detail }) => [id, detail]));
  const changed = computers.flatMap((computer) => {
    const row = rowOf(describeDevice(computer, ownerOf(computer)));
    const isSame = unseen.get(row.id) === row.detail;
    unseen.delete(row.id);
    return isSame ? [] : [row];
  });
  await saveRows(db, 'devices', changed);
  for (const ids of batches([...unseen.keys()])) {
    await db.deleteFrom('devices').where('id', 'in', ids).execute();
  }
}
