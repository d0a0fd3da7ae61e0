import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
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
