import type { AssetIssue } from '../../shared/domain/asset-opportunities.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { gapColumn } from '../store/columns.ts';

/** The rules that each asset fails or could not be checked on, by its id. */
export async function readIssues(
  db: CompanyDb,
  assetIds: readonly string[],
): Promise<Map<string, AssetIssue[]>> {
  const rows = await db
    .selectFrom('findings')
    .leftJoin('exemptions', 'exemptions.id', 'findings.id')
    .select(['findings.asset_id', 'findings.rule_code', 'state', 'evidence', 'gap'])
    .select('exemptions.id as exemption')
    .where('findings.asset_id', 'in', assetIds)
    .where((eb) => eb.or([eb('state', '=', 'fail'), eb('gap', 'is not', null)]))
    .execute();
  const issues = new Map<string, AssetIssue[]>(assetIds.map((id) => [id, []]));
  for (const { asset_id, rule_code, state, evidence, gap, exemption } of rows) {
    const failure = exemption === null ? 'failing' : 'exempted';
    issues.get(asset_id)?.push({
      rule: rule_code,
      state: state === 'fail' ? failure : 'unknown',
      evidence,
      gap: gap === null ? null : gapColumn.read(gap),
    });
  }
  return issues;
}
