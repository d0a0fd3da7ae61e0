import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eachMatchingRun, indexTexts, textAt } from './text-index.ts';

const text = (maxLength: number) =>
  fc.string({ unit: fc.constantFrom('a', 'b', '-', '\n', 'é', '漢', '😀'), maxLength });

test('a search finds what reading every text would, and each text reads back', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(text(8), text(8)), { maxLength: 400, size: 'max' }),
      text(4),
      text(5),
      (lines, shared, search) => {
        const texts = lines.map(([name, id]) => `${name}\n${shared}${id}`);
        const index = indexTexts(texts);
        const found: number[] = [];
        eachMatchingRun(index, search, (from, to) => {
          for (let place = from; place < to; place++) found.push(place);
        });
        expect(found).toEqual(texts.flatMap((each, place) => (each.includes(search) ? place : [])));
        expect(texts.map((_, place) => textAt(index, place))).toEqual(texts);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test.each([
  ['s3:::l', [0]],
  [':w', [1]],
  ['s\narn', [0]],
  ['s\nlogs', []],
  ['web', [1]],
  ['y-w', [1]],
])('a search for %j is found across the end of what all texts begin with', (search, expected) => {
  const index = indexTexts(['my-logs\narn:s3:::logs', 'my-web\narn:s3:::web']);
  const found: number[][] = [];
  eachMatchingRun(index, search, (from, to) => found.push([from, to]));
  expect(found).toEqual(expected.map((place) => [place, place + 1]));
});
