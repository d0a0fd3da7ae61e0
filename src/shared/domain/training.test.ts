import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../tests/support/property.ts';
import { periodsAfter } from './training.ts';

test.each([
  ['2028-01-31', 'monthly', '2028-02-29'],
  ['2027-03-01T08:00:00+11:00', 'monthly', '2027-04-01T08:00:00+11:00'],
  ['2027-02-28T20:00:00-08:00', 'quarterly', '2027-05-28T20:00:00-08:00'],
  ['2028-02-29T08:00:00Z', 'annually', '2029-02-28T08:00:00Z'],
  ['2027-12-28', 'weekly', '2028-01-04'],
] as const)('after %s, the next %s lesson starts on %s', (start, frequency, next) => {
  expect(periodsAfter(start, 1, frequency)).toBe(Date.parse(next));
});

test('a month later is the same day and hour where it started, or that month’s last day', async () => {
  await forAll(
    [fc.integer({ min: 1, max: 31 }), fc.nat(11), fc.constantFrom('Z', '+13:00', '-09:30')],
    (day, months, zone) => {
      const on = (month: number, date: number) =>
        `2026-${`${month}`.padStart(2, '0')}-${`${date}`.padStart(2, '0')}T00:30:00${zone}`;
      const last = new Date(Date.UTC(2026, months + 1, 0)).getUTCDate();
      expect(periodsAfter(on(1, day), months, 'monthly')).toBe(
        Date.parse(on(months + 1, Math.min(day, last))),
      );
    },
  );
});
