import { expect, test } from 'vitest';
import { guideLink } from './parts.ts';

test.each([
  ['https://wiki.example/Our Page', 'https://wiki.example/Our%20Page'],
  ['javascript:alert(1)', undefined],
  ['See the wiki', undefined],
])('a guide at "%s" links to %s', (link, href) => expect(guideLink(link)).toBe(href));
