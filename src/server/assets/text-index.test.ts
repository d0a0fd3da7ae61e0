import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eachMatchingRun, indexTexts, textAt } from './text-index.ts';

const text = (maxLength: number) =>
  fc.string({ unit: fc.constantFrom('a', 'b', '-', 'é', '漢', '😀'), maxLength });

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
