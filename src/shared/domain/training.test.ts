import { expect, test } from 'vitest';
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
