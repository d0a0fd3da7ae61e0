import { expect, test } from 'vitest';
import { counted } from './counted.ts';

test('only one is singular, and thousands are grouped', () => {
  expect([counted(0, 'asset'), counted(1, 'asset'), counted(1200, 'person', 'people')]).toEqual([
    '0 assets',
    '1 asset',
    '1,200 people',
  ]);
});
