import { expect, test } from 'vitest';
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
