import type { ReportRule } from '../../shared/contract/trust.ts';
import { isRead } from '../dashboard/posture.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { resourcesColumn } from '../store/columns.ts';
import type { RuleResult } from './rule-results.ts';
import { textsForReader } from './rule-texts.ts';

const NAMES_SHOWN = 20;

/** Evidence and the texts of gaps can name assets, so a report holds neither. */
export async function describeRules(
  db: CompanyDb,
  results: readonly RuleResult[],
  showsNames: boolean,
): Promise<ReportRule[]> {
  const shown = (names: string[]): string[] => (showsNames ? names.slice(0, NAMES_SHOWN) : []);
  const gaps = await db
    .selectFrom('findings')
    .select(['rule_code', 'gap_cause'])
    .distinct()
    .where('gap_cause', 'is not', null)
    .where('state', '<>', 'gone')
    .execute();
  const gapsByRule = Map.groupBy(gaps, ({ rule_code }) => rule_code);
  const accepted = await readAccepted(db, shown);
  return results.map(({ first: { info, source, priority }, tallies, counts }) => {
    const open = tallies.filter(({ failing }) => failing > 0);
    const causes = new Set(gapsByRule.get(info.code)?.flatMap(({ gap_cause }) => gap_cause ?? []));
    if (!tallies.every((tally) => isRead(tally.source))) causes.add('unreachable');
    const { title, description } = textsForReader(info, showsNames);
    return {
      rule_code: info.code,
      rule_display_name: title,
      description,
      rule_priority_id: priority,
      platform: source.platform,
      benchmarks: [...info.benchmarks],
      isSelfReported: source.platform === 'CHECKLIST',
      counts,
      openSince:
        open.length > 0 ? isoTime(Math.min(...open.map(({ openedAt }) => openedAt))) : null,
      assets: shown(
        open.flatMap(({ resources }) => resourcesColumn.read(resources).map(({ name }) => name)),
      ),
      causes: counts.unknown > 0 ? [...causes].toSorted() : [],
      accepted: accepted.get(info.code) ?? [],
    };
  });
}

async function readAccepted(
  db: CompanyDb,
  shown: (names: string[]) => string[],
): Promise<Map<string, ReportRule['accepted']>> {
  const rows = await db
    .selectFrom('exemptions')
    .innerJoin('findings', 'findings.id', 'exemptions.id')
    .innerJoin('assets', 'assets.id', 'exemptions.asset_id')
    .selectAll('exemptions')
    .select('assets.name')
    .where('findings.state', '=', 'fail')
    .orderBy('exemptions.created_at')
    .orderBy('assets.name_search')
    .execute();
  const alike = Map.groupBy(rows, (row) =>
    JSON.stringify([row.rule_code, row.reason, row.first_name, row.last_name, row.expires_at]),
  );
  const byRule = new Map<string, ReportRule['accepted']>();
  for (const group of alike.values()) {
    const [first] = group;
    if (!first) continue;
    const entries = byRule.get(first.rule_code) ?? [];
    entries.push({
      reason: first.reason,
      by: `${first.first_name} ${first.last_name}`.trim(),
      created_at: isoTime(first.created_at),
      expires_at: isoTime(first.expires_at),
      count: group.length,
      assets: shown(group.map(({ name }) => name)),
    });
    byRule.set(first.rule_code, entries);
  }
  return byRule;
}
