import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../tests/support/property.ts';
import { isQuiet, quietHours } from './quiet-hours.ts';

test.each([
  ['22:00', '07:00', [0, 1, 2, 3, 4, 5, 6, 22, 23]],
  ['12:00', '14:00', [12, 13]],
])('from %s to %s, the hours %j are quiet', (from, to, quiet) => {
  const hours = Array.from({ length: 24 }, (_, hour) => hour);
  expect(hours.filter((hour) => isQuiet({ from, to }, new Date(2026, 0, 1, hour)))).toEqual(quiet);
});

test.each([
  ['22:00', '22:00'],
  ['25:00', '07:00'],
  ['', '07:00'],
])('refuses %s to %s', (from, to) => {
  expect(quietHours.safeParse({ from, to }).success).toBe(false);
});

test('each minute is in the quiet hours or in their opposite, never both', async () => {
  const clock = (minute: number) => new Date(minute * 60_000).toISOString().slice(11, 16);
  await forAll(
    [fc.uniqueArray(fc.nat(1439).map(clock), { minLength: 2, maxLength: 2 }), fc.nat(1439)],
    ([from, to], minute) => {
      const now = new Date(2026, 0, 15, 0, minute);
      expect(isQuiet({ from: from!, to: to! }, now)).toBe(!isQuiet({ from: to!, to: from! }, now));
    },
  );
});
