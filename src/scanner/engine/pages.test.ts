import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../tests/support/property.ts';
import { everyPage } from './pages.ts';
import { gapOf, ReadError } from './read.ts';

test('a list is whole however it is cut into pages, empty ones included', async () => {
  await forAll([fc.array(fc.array(fc.nat()), { minLength: 1 })], async (pages) => {
    const read = async (cursor = '0') => ({
      items: pages[+cursor]!,
      next: +cursor + 1 < pages.length ? `${+cursor + 1}` : '',
    });
    expect(await everyPage('list', read)).toEqual(pages.flat());
  });
});

test('pages that lead in a circle, or on for ever, are a gap', async () => {
  for (const after of [(at: number) => at % 3, (at: number) => at]) {
    const read = async (cursor = '0') => ({ items: [1], next: `${after(+cursor + 1)}` });
    await expect(everyPage('list', read)).rejects.toThrow('never end');
  }
});

test.each([
  [undefined, 'NotFound'],
  ['2', ''],
])('a failure at the cursor %s has the code "%s"', async (failing, code) => {
  const gap = gapOf('it is gone.', 'list');
  const read = async (cursor?: string) => {
    if (cursor === failing) throw new ReadError(gap, 'NotFound');
    return { items: [1], next: '2' };
  };
  await expect(everyPage('list', read)).rejects.toMatchObject({ gap, code });
});
