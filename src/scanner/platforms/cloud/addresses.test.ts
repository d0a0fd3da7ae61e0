import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../../tests/support/property.ts';
import { admitsInternet, holds, isVast } from './addresses.ts';

test('ranges hold another exactly when they hold each of its addresses', async () => {
  const block = fc.tuple(fc.nat(31), fc.integer({ min: 27, max: 32 })).map(([host, bits]) => {
    const size = 2 ** (32 - bits);
    const first = host - (host % size);
    return { text: `192.0.2.${host}/${bits}`, first, last: first + size - 1 };
  });
  const span = fc.tuple(fc.nat(31), fc.nat(8)).map(([first, more]) => ({
    text: `192.0.2.${first}-192.0.2.${first + more}`,
    first,
    last: first + more,
  }));
  const range = fc.oneof(block, span);
  await forAll([fc.array(range), range], (given, { text, first, last }) => {
    const hosts = Array.from({ length: last - first + 1 }, (_, at) => first + at);
    expect(
      holds(
        given.map((each) => each.text),
        text,
      ),
    ).toBe(hosts.every((host) => given.some((each) => each.first <= host && host <= each.last)));
  });
});

test('the internet is admitted in equal parts of any size, and not without its first public /8', async () => {
  await forAll([fc.integer({ min: 0, max: 6 })], (bits) => {
    const parts = Array.from(
      { length: 2 ** bits },
      (_, at) => `${at * 2 ** (8 - bits)}.0.0.0/${bits}`,
    );
    expect([admitsInternet(parts), admitsInternet(parts.slice(1))]).toEqual([true, false]);
  });
});

test('only a range wider than a /8 is vast', async () => {
  await forAll([fc.nat(32)], (bits) => expect(isVast(`32.0.0.0/${bits}`)).toBe(bits < 8));
});
