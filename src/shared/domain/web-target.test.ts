import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, typedAddress } from '../../../tests/support/property.ts';
import { parseTarget } from './web-target.ts';

test.each([
  [' Example.com. ', 'https://example.com/'],
  ['http://me:secret@example.com/a?b#c', 'https://example.com/'],
  ['http://example.com:8080', 'http://example.com:8080/'],
  ['bücher.example:8443', 'https://xn--bcher-kva.example:8443/'],
  ['::1', 'https://[::1]/'],
])('%j is %s', (typed, url) => {
  expect(parseTarget(typed)).toMatchObject({ url });
});

test.each([
  '',
  'ftp://a.example',
  'a.example b.example',
  'a.example:70000',
  'me@a.example',
  'a..b',
])('%j is refused', (typed) => expect(parseTarget(typed)).toHaveProperty('problem'));

test('whatever is accepted is the root of a site, and is accepted again unchanged', async () => {
  await forAll([typedAddress], (typed) => {
    const target = parseTarget(typed);
    fc.pre('url' in target);
    expect(target.url).toBe(`${new URL(target.url).origin}/`);
    expect(parseTarget(target.url)).toEqual(target);
  });
});
