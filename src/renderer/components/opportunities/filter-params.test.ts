import { expect, test } from 'vitest';
import type { OpportunityFilter } from '../../../shared/domain/opportunity-filter.ts';
import { DEFAULT_FILTER, readFilter, sideOf, writeFilter } from './filter-params.ts';

function addressOf(filter: OpportunityFilter) {
  const set = Object.entries(writeFilter(filter)).filter(([, value]) => value !== null);
  return new URLSearchParams(set as [string, string][]);
}

test('the default filter leaves the address empty', () => {
  expect(addressOf(DEFAULT_FILTER).toString()).toBe('');
});

test.each<Partial<OpportunityFilter>>([
  {},
  { sources: [] },
  { statuses: [] },
  { sources: ['a', 'b'], statuses: ['Closed'], priorities: [1, 3] },
  { assetTypes: ['s3-bucket'], search: 'a, b & c=d' },
])('%j survives the address', (changes) => {
  const filter = { ...DEFAULT_FILTER, ...changes };
  expect(readFilter(addressOf(filter))).toEqual(filter);
});

test('values that mean nothing are dropped', () => {
  expect(readFilter(new URLSearchParams('priority=2,9,x&status=Closed,Done'))).toMatchObject({
    priorities: [2],
    statuses: ['Closed'],
  });
});

test('the switch is on one side only when the statuses are', () => {
  expect([sideOf(['New']), sideOf(['Closed']), sideOf(['Open', 'Closed']), sideOf([])]).toEqual([
    'Open',
    'Closed',
    null,
    null,
  ]);
});
