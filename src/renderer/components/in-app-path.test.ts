import { expect, test } from 'vitest';
import { inAppPath } from './in-app-path.ts';

test.each(['/', '/dashboard', '/cloudSecurity?priority=1&q=a%20b'])('follows %s', (path) => {
  expect(inAppPath(path)).toBe(path);
});

test.each([
  null,
  '',
  'dashboard',
  'https://example.com/',
  '//example.com',
  '/\\example.com',
  '/\t/example.com',
  '/.//example.com',
  '//',
  'javascript:void 0',
])('refuses %j', (path) => {
  expect(inAppPath(path)).toBeNull();
});
