import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../tests/support/property.ts';
import { partOf } from './byte-range.ts';

test('a part holds exactly the bytes that it names, and a range outside gives none', async () => {
  const content = Uint8Array.from({ length: 20 }, (_, at) => at);
  await forAll([fc.nat(25), fc.option(fc.nat(25))], (from, to) => {
    const wanted = content.filter((at) => at >= from && at <= (to ?? Infinity));
    expect(partOf(content, `bytes=${from}-${to ?? ''}`)).toEqual(
      wanted.length > 0
        ? { content: wanted, contentRange: `bytes ${from}-${wanted.at(-1)}/20` }
        : undefined,
    );
  });
});
