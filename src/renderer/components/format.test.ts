import { expect, test } from 'vitest';
import {
  dateTime,
  fromNow,
  greeting,
  percent,
  resourceId,
  shortDateTime,
  tabCount,
  shortAccountLabel,
  systemName,
} from './format.ts';

test('dates are written in the local zone', () => {
  const time = new Date(2026, 2, 4, 17, 5).toISOString();
  expect(dateTime(time)).toBe('04/03/2026 17:05');
  expect(shortDateTime(time)).toBe('03-04 17:05');
});

test("a server's clock that is a little ahead still reads as just now", () => {
  const now = Date.parse('2026-03-04T12:00:00Z');
  expect(fromNow('2026-03-04T12:00:20Z', now)).toBe('just now');
  expect(fromNow('2026-03-04T09:00:00Z', now)).toBe('3 hours ago');
  expect(fromNow('2026-03-04T18:00:00Z', now)).toBe('in 6 hours');
});

test.each([
  [0, 'Good Morning'],
  [11, 'Good Morning'],
  [12, 'Good Afternoon'],
  [17, 'Good Afternoon'],
  [18, 'Good Evening'],
])('hour %i greets with %s', (hour, expected) => {
  expect(greeting(hour)).toBe(expected);
});

test('counts', () => {
  expect([tabCount(99), tabCount(100)]).toEqual(['99', '99+']);
});

test('a share reads 100% only when it is everything', () => {
  expect([percent(999, 1000), percent(7, 7), percent(0, 0)]).toEqual(['99%', '100%', '0%']);
});

test('only a leading scanner prefix is stripped from an id', () => {
  expect(resourceId('nuclei-a-b-my-site.example')).toBe('my-site.example');
  expect(resourceId('arn:aws:s3:::nuclei-a-b-c')).toBe('arn:aws:s3:::nuclei-a-b-c');
});

const TENANT = '5a3b1e00-0000-4000-8000-000000000365';

test.each([
  ['AWS', 'Production', '111122223333', 'Production (111122223333)'],
  ['MS365', 'Head office', TENANT, 'Head office (5a3b1e00…)'],
  ['MS365', TENANT, TENANT, TENANT],
  ['PARAPET', 'People', 'people', 'People'],
] as const)('a %s source named %s is labelled briefly', (platform, name, accountId, label) => {
  expect(shortAccountLabel({ platform, name, accountId })).toBe(label);
});

test.each([
  ['Windows11', 'Windows 11'],
  ['WindowsServer2019', 'Windows Server 2019'],
  ['Windows 11 Pro', 'Windows 11 Pro'],
  ['macOS', 'macOS'],
])('the system %s is named %s', (os, name) => {
  expect(systemName(os)).toBe(name);
});
