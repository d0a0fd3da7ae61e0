import { sql } from 'kysely';
import type { ChangeSummary } from '../../shared/contract/changes.ts';
import { PRIORITIES } from '../../shared/domain/priority.ts';
import { DAY } from '../../shared/domain/time.ts';
import { readRulebook } from '../catalogue.ts';
import { batches } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import type { Change } from '../store/diff-assets.ts';
import { kindOfChange } from '../store/events.ts';
import type { Period } from './period.ts';

export function dayNumber(time: number): number {
  return Math.floor(time / DAY);
}

/** Adds one source's changes to the day's counts, so that no reader counts events. */
export async function countChanges(
  db: CompanyDb,
  changes: readonly Change<Row<'findings'>>[],
  at: number,
): Promise<void> {
  const rows = new Map<string, Row<'change_counts'>>();
  for (const change of changes) {
    const kind = kindOfChange(change);
    if (!kind) continue;
    const { source_id, rule_code } = change.after;
    const key = `${kind} ${rule_code}`;
    let row = rows.get(key);
    if (!row) {
      row = { source_id, rule_code, day: dayNumber(at), kind, findings: 0, failed_for: 0 };
      rows.set(key, row);
    }
    row.findings++;
    if (kind === 'fixed') row.failed_for += at - (change.before?.state_since ?? at);
  }
  for (const batch of batches([...rows.values()])) {
    await db
      .insertInto('change_counts')
      .values(batch)
      .onConflict((conflict) =>
        conflict.columns(['source_id', 'rule_code', 'day', 'kind']).doUpdateSet({
          findings: sql`change_counts.findings + excluded.findings`,
          failed_for: sql`change_counts.failed_for + excluded.failed_for`,
        }),
      )
      .execute();
  }
}

export async function readChangeCounts(
  db: CompanyDb,
  { start, end }: Period,
): Promise<Pick<ChangeSummary, 'totals' | 'timeToFix'>> {
  const rules = await readRulebook(db);
  const rows = await db
    .selectFrom('change_counts')
    .select(({ fn }) => [
      'rule_code',
      'kind',
      fn.sum<number>('findings').as('findings'),
      fn.sum<number>('failed_for').as('failed_for'),
    ])
    .where('day', '>=', dayNumber(start))
    .where('day', '<', dayNumber(end))
    .groupBy(['rule_code', 'kind'])
    .execute();
  const totals = { new: 0, back: 0, fixed: 0, unchecked: 0 };
  for (const row of rows) if (rules.active(row.rule_code)) totals[row.kind] += row.findings;
  const timeToFix = PRIORITIES.flatMap((priority) => {
    const own = rows.filter(
      ({ kind, rule_code }) => kind === 'fixed' && rules.active(rule_code)?.priority === priority,
    );
    const fixed = own.reduce((sum, { findings }) => sum + findings, 0);
    const took = own.reduce((sum, { failed_for }) => sum + failed_for, 0);
    return fixed > 0 ? [{ priority, fixed, meanDays: took / fixed / DAY }] : [];
  });
  return { totals, timeToFix };
}
