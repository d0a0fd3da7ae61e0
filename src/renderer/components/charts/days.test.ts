import { expect, test } from 'vitest';
import { dailyTotals, lastDays } from './days.ts';

test('platforms add up, and a day before the first scan is not drawn as zero', () => {
  const days = lastDays(4, Date.parse('2026-03-02T23:59:00Z'));
  const rows = [
    { date: '2026-02-28', open: null },
    { date: '2026-03-01', open: 0 },
    { date: '2026-03-02', open: 2 },
    { date: '2026-03-02', open: 3 },
  ];
  expect(dailyTotals(days, rows, ({ open }) => open)).toEqual([
    { x: '2026-02-27', y: null },
    { x: '2026-02-28', y: null },
    { x: '2026-03-01', y: 0 },
    { x: '2026-03-02', y: 5 },
  ]);
});
