import { expect, test } from 'vitest';
import { anyText, forAll, textOf } from '../../../tests/support/property.ts';
import { keyWordsOf } from './key-words.ts';

const question = textOf(
  'how ',
  'fix ',
  'the ',
  'grade ',
  'who is ',
  'most ',
  'risk ',
  'late ',
  'today ',
  'logs-for-it ',
  'a.example ',
  '? ',
  '. ',
);

test.each([
  ['How do I fix the bucket logs-for-it?', 'bucket logs-for-it'],
  ['Explain “shop.example.com”, please.', 'shop.example.com'],
  ['How do I fix it.example...', 'it.example'],
  ['How do I fix this?', ''],
])('%s searches for "%s"', (asked, search) => expect(keyWordsOf(asked).search).toBe(search));

test('case and spacing change nothing', async () => {
  await forAll([question], (asked) => {
    const sloppy = ` ${asked.toUpperCase().replaceAll(' ', ' \n')}`;
    expect(keyWordsOf(sloppy)).toEqual(keyWordsOf(asked));
  });
});

test('a name is searched for whole, whatever words it is made of', async () => {
  await forAll([textOf('-the', '-for', '.it', '_a', '/in', '-fix', '-logs')], (rest) => {
    expect(keyWordsOf(`How do I fix our${rest}-1?`).search).toBe(`our${rest}-1`);
  });
});

test('any question gives a search that the lists accept', async () => {
  await forAll([anyText], (text) => {
    expect(keyWordsOf(`fix ${text.repeat(40)}`).search.length).toBeLessThanOrEqual(200);
  });
});
