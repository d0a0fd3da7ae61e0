import type { RuleInfo } from '../../scanner/engine/platform.ts';
import type { ScanResult } from '../../scanner/engine/result.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import { type Exposure, EXPOSURES, type Gap, type Verdict } from '../../shared/domain/verdict.ts';
import { csv } from '../../shared/csv.ts';
import type { Format } from './format-option.ts';
import { printable, table } from './table.ts';
import { json } from './write.ts';

export interface FindingRow {
  rule: string;
  priority: Priority;
  resource: string;
  name: string;
  region: string | null;
  verdict: Verdict;
  evidence: string;
  exposure?: Exposure;
  gap?: Gap;
}

const VERDICT_ORDER: Verdict[] = ['fail', 'unknown', 'pass'];

/** What to fix first comes first. */
export function findingRows(result: ScanResult, rules: readonly RuleInfo[]): FindingRow[] {
  const assets = new Map(result.assets.map((asset) => [asset.externalId, asset]));
  const priorities = new Map(rules.map(({ code, priority }) => [code, priority]));
  const exposureOf = ({ exposure = 'none' }: FindingRow): number => EXPOSURES.indexOf(exposure);
  return result.findings
    .map((finding): FindingRow => {
      const { rule, verdict, evidence } = finding;
      const [asset, priority] = [assets.get(finding.externalId), priorities.get(rule)];
      if (!asset || !priority) throw new Error(`The scan gave a stray finding for ${rule}.`);
      const { resource, name, region } = asset;
      const more =
        finding.verdict === 'unknown' ? { gap: finding.gap } : { exposure: finding.exposure };
      return { rule, priority, resource, name, region, verdict, evidence, ...more };
    })
    .sort(
      (a, b) =>
        VERDICT_ORDER.indexOf(a.verdict) - VERDICT_ORDER.indexOf(b.verdict) ||
        a.priority - b.priority ||
        exposureOf(b) - exposureOf(a),
    );
}

function summary(result: ScanResult, rows: readonly FindingRow[]): string {
  const counts = VERDICT_ORDER.map(
    (verdict) => `${rows.filter((row) => row.verdict === verdict).length} ${verdict}`,
  );
  const cures = new Set(
    rows.flatMap(({ gap }) => (gap ? [`Not checked: ${gap.message} ${gap.cure}`] : [])),
  );
  const times = result.dataTimes.map(
    ({ label, at }) => `${label} made at ${new Date(at).toISOString()}`,
  );
  const lines = [
    `${PLATFORM_NAMES[result.platform]} ${result.account}: ${counts.join(', ')}`,
    ...times,
    ...cures,
  ];
  return `\n${lines.map(printable).join('\n')}\n`;
}

export function scanReport(
  result: ScanResult,
  rows: readonly FindingRow[],
  format: Format,
): string {
  switch (format) {
    case 'json':
      return json({
        platform: result.platform,
        account: result.account,
        findings: rows,
        dataTimes: result.dataTimes,
      });
    case 'csv': {
      const columns = [
        'rule',
        'priority',
        'resource',
        'name',
        'region',
        'verdict',
        'evidence',
      ] as const;
      return csv(
        columns,
        rows.map((row) => columns.map((column) => String(row[column] ?? ''))),
      );
    }
    case 'table': {
      const cells = rows.map((row) => [
        row.verdict,
        String(row.priority),
        row.rule,
        row.region ?? '',
        row.name,
        row.evidence,
      ]);
      return (
        table(['VERDICT', 'P', 'RULE', 'REGION', 'ASSET', 'EVIDENCE'], cells) +
        summary(result, rows)
      );
    }
  }
}
