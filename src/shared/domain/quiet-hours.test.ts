import { expect, test } from 'vitest';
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
