import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, textOf } from '../../tests/support/property.ts';
import { destinationOf, linkAmong } from './links.ts';

test.each([
  ['parapet://open', { path: '/' }],
  ['PARAPET://OPEN/dashboard/', { path: '/dashboard' }],
  [
    'parapet://open/cloudSecurity?company=c-1&opportunity=a%26b#x',
    { companyId: 'c-1', path: '/cloudSecurity?opportunity=a%26b' },
  ],
  [
    'parapet://open/ransomware-protection/alerts?account=a',
    { path: '/ransomware-protection/alerts?account=a' },
  ],
  ['parapet://open/dashboard?connect=AWS&next=//example.com', { path: '/dashboard' }],
])('%s opens a screen', (link, destination) => {
  expect(destinationOf(link)).toEqual(destination);
});

test.each([
  'parapet:',
  'parapet://dashboard',
  'https://open/dashboard',
  'parapet://open//example.com',
  'parapet://open/dashboard/../invite/abc',
  'parapet://open/mock',
  'parapet://open/api/v1/user/me',
  'parapet://open/dashboard?company=../x',
  'parapet://open/dashboard?company=',
  `parapet://open/dashboard?tab=${'a'.repeat(2048)}`,
])('link %# opens none', (link) => {
  expect(destinationOf(link)).toBeNull();
});

test('finds the link wherever it is among the arguments', () => {
  expect(linkAmong(['/opt/parapet', '--a', 'Parapet://open', '--b'])).toBe('Parapet://open');
  expect(linkAmong(['/opt/parapet', '--a=parapet://open'])).toBeUndefined();
});

test('no link leads out of the app, or carries a parameter that is not ours', async () => {
  await forAll(
    [textOf('/', '/assets', '/..', '\\', '?', '&', '#', 'path=', 'tab=', '//evil.example', '%2f')],
    (rest) => {
      const destination = destinationOf(`parapet://open${rest}`);
      fc.pre(destination !== null);
      const url = new URL(destination.path, 'https://ui.test');
      expect(['https://ui.test/', 'https://ui.test/assets']).toContain(url.origin + url.pathname);
      expect([...url.searchParams.keys()].filter((name) => name !== 'tab')).toEqual([]);
    },
  );
});
