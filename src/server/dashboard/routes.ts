import { getDashboard } from '../../shared/contract/dashboard.ts';
import { gradeOf, scoreOf } from '../../shared/domain/grade.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import type { Row } from '../db/schema.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { openByPriority, readHistory } from '../opportunities/history.ts';
import { readOpportunities, type Tally } from '../opportunities/ranked.ts';
import { accountViews } from '../sources/account-view.ts';
import { readSources } from '../sources/queries.ts';

const TREND_DAYS = 30;
const STALE_AFTER = 7 * DAY;
const FIXES_SHOWN = 6;

const dashboard = handle(getDashboard, (_input, { tenant, services }) =>
  tenant.read(async (db) => {
    const now = services.now();
    const sources = await readSources(db);
    const { tallies, opportunities } = await readOpportunities(db, now);
    const byRule = tallies.map((tally) => ({ ...tally, rule: tally.rule_code }));
    const scanTimes = sources.flatMap(({ last_scan_at }) => last_scan_at ?? []);
    const checkedAt = scanTimes.length > 0 ? Math.min(...scanTimes) : null;
    const firstDay = dayOf(now - (TREND_DAYS - 1) * DAY);
    const history = await readHistory(
      db,
      sources.map(({ id }) => id),
      firstDay,
      now,
    );
    const sum = (count: 'failing' | 'passing' | 'exempted' | 'unknown'): number =>
      tallies.reduce((total, tally) => total + tally[count], 0);
    return {
      grade: {
        ...gradeOf(byRule, unreadPriorities(tallies, sources)),
        isStale: checkedAt !== null && now - checkedAt > STALE_AFTER,
      },
      score: scoreOf(byRule),
      coverage: {
        read: tallies.filter(({ unknown, source }) => unknown === 0 && isRead(source)).length,
        total: tallies.length,
      },
      checkedAt: isoTime(checkedAt),
      assets: sources.reduce((total, { asset_count }) => total + asset_count, 0),
      findings: {
        failing: sum('failing'),
        passing: sum('passing'),
        exempted: sum('exempted'),
        unknown: sum('unknown'),
      },
      open: openByPriority(tallies),
      trend: history.map((day) => ({
        date: day.date,
        score: scoreOf(day.tallies),
        open: openByPriority(day.tallies),
      })),
      fixNext: opportunities.filter(({ label }) => label === 'Open').slice(0, FIXES_SHOWN),
      sources: await accountViews(db, sources, services),
    };
  }),
);

export const dashboardHandlers = [dashboard];

function isRead(source: Row<'sources'>): boolean {
  return source.last_scan_at !== null && source.last_error === null;
}

function unreadPriorities(
  tallies: readonly Tally[],
  sources: readonly Row<'sources'>[],
): Priority[] {
  // A source that could not be reached at all may be failing anything.
  if (!sources.every(isRead)) return [1];
  return tallies.filter(({ blind }) => blind > 0).map(({ priority }) => priority);
}
