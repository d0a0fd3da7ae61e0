import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { csv } from './csv.ts';
import { table } from './table.ts';

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', ' =1', '\0=1'])(
  '%j opens in a spreadsheet as text',
  (cell) => {
    expect(parse(csv(['name'], [[cell]]))).toEqual([['name'], [`'${cell.replace('\0', '')}`]]);
  },
);

test('commas, semicolons, quotes and line breaks stay inside their cell', () => {
  expect(csv(['a', 'b'], [['x;=1', 'say "hi",\nthen']])).toBe('a,b\n"x;=1","say ""hi"",\nthen"\n');
});

test('a table lines up its columns and shows control characters instead of sending them', () => {
  expect(table(['A', 'B'], [['\u001b[2J', 'x\ny\u202e']])).toBe(
    'A          B\n\\u001b[2J  x\\u000ay\\u202e\n',
  );
});
