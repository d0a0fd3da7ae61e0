import { expect, test } from 'vitest';
import { DAY } from '../../../shared/domain/time.ts';
import { lastSeenInWords, opportunitiesTone, passwordTone } from './user-facts.ts';

test('last seen is in days, then weeks, then a date', () => {
  const now = new Date(2026, 5, 30, 12).getTime();
  const words = [0, 1, 6, 7, 29, 30].map((days) =>
    lastSeenInWords(
      { lastSeen: new Date(now - days * DAY).toISOString(), lastSeenState: 'known' },
      now,
    ),
  );
  expect(words).toEqual([
    'Today',
    '1 day ago',
    '6 days ago',
    '1 week ago',
    '4 weeks ago',
    '31/05/2026',
  ]);
  expect(lastSeenInWords({ lastSeen: null, lastSeenState: 'unlicensed' }, now)).toBe('Unknown');
  expect(lastSeenInWords({ lastSeen: null, lastSeenState: 'never' }, now)).toBe('Never');
});

test('the colours change at their bounds', () => {
  expect([30, 31, 90, 91].map(passwordTone)).toEqual(['success', 'warning', 'warning', 'danger']);
  expect([0, 1, 3, 4].map(opportunitiesTone)).toEqual(['success', 'warning', 'warning', 'danger']);
});
