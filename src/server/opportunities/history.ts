import type { PriorityCounts } from '../../shared/contract/opportunities.ts';
import type { RuleTally } from '../../shared/domain/grade.ts';
import { PRIORITY_NAMES } from '../../shared/domain/priority.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import { readRulebook, type Rulebook } from '../catalogue.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { dailyCountsColumn } from '../store/columns.ts';

export interface HistoryDay {
  date: string;
  tallies: RuleTally[];
}

/** Each day from `firstDay` to today, leaving out those before any of the sources was scanned. */
export async function readHistory(
  db: CompanyDb,
  sourceIds: readonly string[],
  firstDay: string,
  now: number,
): Promise<HistoryDay[]> {
  if (sourceIds.length === 0) return [];
  const rows = await db
    .selectFrom('daily_counts')
    .select(['source_id', 'day', 'counts'])
    .where('source_id', 'in', sourceIds)
    .where('day', '>=', (eb) =>
      // A day without a row repeats the last one, which may lie before the period.
      eb.fn.coalesce(
        eb
          .selectFrom('daily_counts as earlier')
          .select((inner) => inner.fn.max('earlier.day').as('day'))
          .whereRef('earlier.source_id', '=', 'daily_counts.source_id')
          .where('earlier.day', '<=', firstDay),
        eb.val(firstDay),
      ),
    )
    .execute();
  const rules = await readRulebook(db);
  const byDay = Map.groupBy(rows, ({ day }) => (day < firstDay ? firstDay : day));
  const latest = new Map<string, RuleTally[]>();
  const history: HistoryDay[] = [];
  for (let time = Date.parse(firstDay); time <= now; time += DAY) {
    const date = dayOf(time);
    for (const row of byDay.get(date) ?? [])
      latest.set(row.source_id, talliesOf(row.counts, rules));
    if (latest.size > 0) history.push({ date, tallies: [...latest.values()].flat() });
  }
  return history;
}

export function openByPriority(
  tallies: readonly Pick<RuleTally, 'priority' | 'failing'>[],
): PriorityCounts {
  const open = { FIX_IMMEDIATELY: 0, FIX_WITHIN_A_WEEK: 0, FIX_WITHIN_A_MONTH: 0 };
  for (const { priority, failing } of tallies) if (failing > 0) open[PRIORITY_NAMES[priority]]++;
  return open;
}

function talliesOf(counts: string, rules: Rulebook): RuleTally[] {
  return Object.entries(dailyCountsColumn.read(counts)).flatMap(
    ([rule, [failing, passing, exempted]]) => {
      const priority = rules.active(rule)?.priority;
      return priority ? [{ rule, priority, failing, passing, exempted }] : [];
    },
  );
}
