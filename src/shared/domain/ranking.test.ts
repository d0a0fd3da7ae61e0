import { expect, test } from 'vitest';
import { compareRank, rankReasons, type Rankable } from './ranking.ts';
import { DAY } from './time.ts';

const ranked: Rankable[] = [
  { name: 'f', priority: 1, exposure: 'public', failing: 1, openedAt: 9 },
  { name: 'e', priority: 1, exposure: 'privileged', failing: 5, openedAt: 9 },
  { name: 'd', priority: 1, exposure: 'none', failing: 9, openedAt: 9 },
  { name: 'c', priority: 1, exposure: 'none', failing: 8, openedAt: 0 },
  { name: 'b', priority: 1, exposure: 'none', failing: 8, openedAt: 1 },
  { name: 'a', priority: 2, exposure: 'public', failing: 99, openedAt: 0 },
];

test('priority outweighs exposure, which outweighs assets, which outweigh age', () => {
  expect(ranked.toReversed().toSorted(compareRank)).toEqual(ranked);
});

test('the reasons follow the same order', () => {
  expect(rankReasons(ranked[1]!, 3 * DAY)).toEqual([
    'Fix immediately',
    'Involves privileged access',
    '5 affected assets',
    'Open for 2 days',
  ]);
});

test('criticality outweighs assets, and of two alike the one with fewer owners is first', () => {
  const usual: Rankable = { name: 'z', priority: 2, exposure: 'none', failing: 2, openedAt: 9 };
  const order: Rankable[] = [
    { ...usual, exposure: 'public', criticality: 0 },
    { ...usual, criticality: 3, failing: 1 },
    usual,
    { ...usual, owned: 1, openedAt: 0 },
    { ...usual, criticality: 0, failing: 99 },
  ];
  expect(order.toReversed().toSorted(compareRank)).toEqual(order);
});
