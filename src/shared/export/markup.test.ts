import { parseFragment } from 'parse5';
import { expect, test } from 'vitest';
import { forAll, textOf } from '../../../tests/support/property.ts';
import { markup } from './markup.ts';

test('any text stays text, in an element and in an attribute', async () => {
  await forAll([textOf('<', '>', '"', "'", '&', '&amp;', '</p>', '<script>', 'a')], (text) => {
    expect(
      parseFragment(markup`<p id="${text}" title='${text}'>.${text}</p>`.source).childNodes,
    ).toMatchObject([
      { attrs: [{ value: text }, { value: text }], childNodes: [{ value: `.${text}` }] },
    ]);
  });
});
