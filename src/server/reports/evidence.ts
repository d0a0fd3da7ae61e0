import { CONTROL_LABELS, type Framework } from '../../shared/contract/frameworks.ts';
import { csv } from '../../shared/csv.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import { PRIORITY_LABELS } from '../../shared/domain/priority.ts';
import { GAP_LABELS } from '../../shared/domain/verdict.ts';
import { isRead } from '../dashboard/posture.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { findingsOf } from '../findings/tabs.ts';
import { isoTime } from '../iso-time.ts';
import type { Tally } from '../opportunities/ranked.ts';
import { readSources } from '../sources/queries.ts';
import { accountName } from '../trust/report.ts';
import { textsForReader } from '../trust/rule-texts.ts';

const FINDING_HEADER = [
  'Rule',
  'Title',
  'Priority',
  'Benchmarks',
  'Platform',
  'Account',
  'Asset',
  'Resource',
  'Region',
  'Result',
  'Since (UTC)',
  'Last read (UTC)',
  'Evidence',
  'Why not checked',
  'Self-reported',
  'Exemption reason',
  'Exempted by',
  'Exemption ends (UTC)',
];

/** Every finding. Hiding names also drops the evidence, which quotes them. */
export async function findingsCsv(
  db: CompanyDb,
  tallies: readonly Tally[],
  showsNames: boolean,
): Promise<string> {
  const sources = await readSources(db);
  const numbers = new Map<string, number>();
  const rows: string[][] = [];
  for (const { info, source, priority } of tallies) {
    const findings = await findingsOf(db, source.id, info.code)
      .select(['findings.asset_id', 'findings.state', 'findings.state_since', 'findings.evidence'])
      .select(['findings.gap_cause', 'assets.name', 'assets.resource', 'assets.region'])
      .select(['exemptions.reason', 'exemptions.first_name', 'exemptions.last_name'])
      .select('exemptions.expires_at')
      .where('findings.state', '<>', 'gone')
      .orderBy('assets.name_search')
      .execute();
    for (const row of findings) {
      if (!numbers.has(row.asset_id)) numbers.set(row.asset_id, numbers.size + 1);
      const cause = row.gap_cause ?? (isRead(source) ? null : 'unreachable');
      const isExempted = row.state === 'fail' && row.reason !== null;
      const unlessFailing = row.state === 'pass' && cause === null ? 'Pass' : 'Not checked';
      rows.push([
        info.code,
        textsForReader(info, showsNames).title,
        PRIORITY_LABELS[priority],
        info.benchmarks.join('; '),
        PLATFORM_NAMES[source.platform],
        accountName(source, sources, showsNames),
        showsNames ? row.name : `Asset ${numbers.get(row.asset_id)}`,
        showsNames ? row.resource : '',
        row.region ?? '',
        isExempted ? 'Exempted' : row.state === 'fail' ? 'Fail' : unlessFailing,
        isoTime(row.state_since),
        isoTime(source.last_scan_at) ?? '',
        showsNames ? row.evidence : '',
        cause ? GAP_LABELS[cause] : '',
        source.platform === 'CHECKLIST' ? 'Yes' : 'No',
        ...(isExempted
          ? [row.reason ?? '', `${row.first_name} ${row.last_name}`, isoTime(row.expires_at) ?? '']
          : ['', '', '']),
      ]);
    }
  }
  return csv(FINDING_HEADER, rows);
}

export function controlsCsv(frameworks: readonly Framework[]): string {
  const rows = frameworks.flatMap(({ name, isModelMade, controls }) =>
    controls.map((control) => [
      name,
      control.section,
      control.id,
      CONTROL_LABELS[control.status],
      control.rules.map(({ ruleCode }) => ruleCode).join('; '),
      isModelMade ? 'Model-made guidance' : 'Benchmark ids of the rules',
    ]),
  );
  return csv(['Framework', 'Section', 'Control', 'Status', 'Rules', 'Mapping'], rows);
}
