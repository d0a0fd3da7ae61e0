import type { ReportRule } from '../../shared/contract/trust.ts';
import { isRead } from '../dashboard/posture.ts';
import type { Tally } from '../opportunities/ranked.ts';

/** One rule on every account together. */
export interface RuleResult {
  /** The highest ranked of `tallies`. */
  first: Tally;
  tallies: Tally[];
  counts: ReportRule['counts'];
}

/** In order of rank. A pass on an account that cannot be read now counts as unknown. */
export function resultsByRule(tallies: readonly Tally[]): Map<string, RuleResult> {
  const results = new Map<string, RuleResult>();
  for (const tally of tallies.filter(({ total }) => total > 0)) {
    const result = results.get(tally.rule_code) ?? {
      first: tally,
      tallies: [],
      counts: { failing: 0, passing: 0, exempted: 0, unknown: 0 },
    };
    result.tallies.push(tally);
    result.counts.failing += tally.failing;
    result.counts.exempted += tally.exempted;
    result.counts.unknown += tally.unknown;
    result.counts[isRead(tally.source) ? 'passing' : 'unknown'] += tally.passing;
    results.set(tally.rule_code, result);
  }
  return results;
}

export function isCompliant({
  failing,
  exempted,
  unknown,
  passing,
}: ReportRule['counts']): boolean {
  return passing > 0 && failing + exempted + unknown === 0;
}
