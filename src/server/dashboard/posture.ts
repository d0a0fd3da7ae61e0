import type { PriorityCounts } from '../../shared/contract/opportunities.ts';
import { gradeOf, scoreOf, type Grade } from '../../shared/domain/grade.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { openByPriority, readHistory } from '../opportunities/history.ts';
import { readOpportunities, type Tally } from '../opportunities/ranked.ts';
import { readSources } from '../sources/queries.ts';

export const TREND_DAYS = 30;

export interface Posture extends Awaited<ReturnType<typeof readOpportunities>> {
  sources: Row<'sources'>[];
  grade: Grade;
  score: number | null;
  coverage: { read: number; total: number };
  checkedAt: number | null;
  open: PriorityCounts;
  trend: { date: string; score: number | null; open: PriorityCounts }[];
}

/** Where a company stands. Its dashboard and its row in a provider's portfolio both show this. */
export async function readPosture(db: CompanyDb, now: number): Promise<Posture> {
  const sources = await readSources(db);
  const { tallies, opportunities } = await readOpportunities(db, now);
  const byRule = tallies.map((tally) => ({ ...tally, rule: tally.rule_code }));
  const scanTimes = sources.flatMap(({ last_scan_at }) => last_scan_at ?? []);
  const firstDay = dayOf(now - (TREND_DAYS - 1) * DAY);
  const history = await readHistory(
    db,
    sources.map(({ id }) => id),
    firstDay,
    now,
  );
  return {
    sources,
    tallies,
    opportunities,
    grade: gradeOf(byRule, unreadPriorities(tallies, sources)),
    score: scoreOf(byRule),
    coverage: {
      read: tallies.filter(({ unknown, source }) => unknown === 0 && isRead(source)).length,
      total: tallies.length,
    },
    checkedAt: scanTimes.length > 0 ? Math.min(...scanTimes) : null,
    open: openByPriority(tallies),
    trend: history.map((day) => ({
      date: day.date,
      score: scoreOf(day.tallies),
      open: openByPriority(day.tallies),
    })),
  };
}

export function isRead(source: Row<'sources'>): boolean {
  return source.last_scan_at !== null && source.last_error === null;
}

export function unreadPriorities(
  tallies: readonly Tally[],
  sources: readonly Row<'sources'>[],
): Priority[] {
  // A source that could not be reached at all may be failing anything.
  if (!sources.every(isRead)) return [1];
  return tallies.filter(({ blind }) => blind > 0).map(({ priority }) => priority);
}
