import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, textOf } from '../../tests/support/property.ts';
import { csv } from './csv.ts';

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', ' =1', '\0=1'])(
  '%j opens in a spreadsheet as text',
  (cell) => {
    expect(parse(csv(['name'], [[cell]]))).toEqual([['name'], [`'${cell.replace('\0', '')}`]]);
  },
);

test('commas, semicolons, quotes and line breaks stay inside their cell', () => {
  expect(csv(['a', 'b'], [['x;=1', 'say "hi",\nthen']])).toBe('a,b\n"x;=1","say ""hi"",\nthen"\n');
});

test('any cells come back in their places, and none starts a formula', async () => {
  const cell = textOf('=', '+', '-', '@', '＝', ' ', '\t', '\r', '\n', '"', ',', ';', 'a');
  await forAll([fc.array(cell, { minLength: 2, maxLength: 4 })], (cells) => {
    const [read, ...more] = parse(csv(cells, []));
    expect([read!.map((text) => text.replace(/^'/, '')), ...more]).toEqual([cells]);
    expect(read!.filter((text) => /^\s*[=+\-@＝]/.test(text))).toEqual([]);
  });
});
