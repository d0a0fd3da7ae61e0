import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { typeset } from './typeset.ts';

const drawn = (text: string) =>
  typeset(text)
    .map((run) => run.text)
    .join('');

test('each script gets a font that has it', () => {
  expect(typeset('Ромашка Ελλάς')).toEqual([{ text: 'Ромашка Ελλάς' }]);
  expect(typeset('word شركة').map(({ face }) => face?.name)).toEqual([undefined, 'DejaVu']);
  // Whether this computer has such a font or not, none is left to the body's, which would draw a box.
  for (const { text, face } of typeset('東京')) expect(face ?? text).not.toBe('東京');
});

test.each([
  ['\u{10FFFD}', '[U+10FFFD]'],
  ['e\u0301\u202E\0\tx', 'é x'],
  ['شركة النور (مصر)', '(مصر) النور شركة'],
  ['Acme שלום עולם 12', 'Acme 12 עולם שלום'],
  [`${'א'.repeat(30)} ${'ב'.repeat(30)}`, `${'א'.repeat(30)}\n${'ב'.repeat(30)}`],
])('%j is drawn from the left as %j', (text, expected) => {
  expect(drawn(text)).toBe(expected);
});

test('whatever the order of scripts, every letter and digit is drawn once', async () => {
  const unit = fc.constantFrom('a', 'Z', '7', 'я', 'ש', 'ל', 'ش', 'ك', '٣', ' ', '\n', '.');
  const letters = (text: string) => text.match(/\S/gu)?.toSorted();
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 100, size: 'max' }), (text) => {
      expect(letters(drawn(text))).toEqual(letters(text));
    }),
    { seed: 1 },
  );
});
