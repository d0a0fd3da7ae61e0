import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../../../tests/support/property.ts';
import { applying, audiencesOf, reduce } from './reduction.ts';

const UNITS = [
  { id: 'top', path: '/' },
  { id: 'sales', path: '/Sales', parentId: 'top' },
  { id: 'other', path: '/Other', parentId: 'top' },
];

test('a unit gets the highest of its own and inherited values, in whatever order they are listed', async () => {
  const given = fc.record({
    unit: fc.constantFrom('top', 'sales', 'other', 'deleted'),
    field: fc.constantFrom('a', 'b'),
    sortOrder: fc.nat(50),
  });
  await forAll([fc.uniqueArray(given, { selector: ({ sortOrder }) => sortOrder })], (all) => {
    const policies = all.map(({ unit, field, sortOrder }) => ({
      setting: 's',
      unit,
      sortOrder,
      value: { [field]: sortOrder },
    }));
    const sales = audiencesOf(UNITS, policies).find(({ unit }) => unit.id === 'sales')!;
    const rising = policies
      .filter(({ unit }) => unit === 'top' || unit === 'sales')
      .toSorted((a, b) => a.sortOrder - b.sortOrder)
      .map(({ value }) => value);
    expect(reduce(applying(sales, 's'), 'max')).toEqual(rising.at(-1) ?? {});
    expect(reduce(applying(sales, 's'), 'merge')).toEqual(Object.assign({}, ...rising));
  });
});
