import { expect, test } from 'vitest';
import { table } from './table.ts';

test('a table lines up its columns and shows control characters instead of sending them', () => {
  expect(table(['A', 'B'], [['\u001b[2J', 'x\ny\u202e']])).toBe(
    'A          B\n\\u001b[2J  x\\u000ay\\u202e\n',
  );
});
