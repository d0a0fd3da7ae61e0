import { DAY, dayOf } from '../../../shared/domain/time.ts';

/** The last UTC days, today's last. */
export function lastDays(count: number, now: number): string[] {
  return Array.from({ length: count }, (_, index) => dayOf(now - (count - 1 - index) * DAY));
}

/** Adds up each day's rows. A day with none has no figure, which is not the same as zero. */
export function dailyTotals<Row extends { date: string }>(
  days: readonly string[],
  rows: readonly Row[],
  valueOf: (row: Row) => number | null,
): { x: string; y: number | null }[] {
  return days.map((day) => {
    const values = rows.filter(({ date }) => date === day).flatMap((row) => valueOf(row) ?? []);
    return { x: day, y: values.length === 0 ? null : values.reduce((sum, value) => sum + value) };
  });
}
