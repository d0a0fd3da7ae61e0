import { expect, test } from 'vitest';
import { factName, factValue } from './fact-words.ts';

test.each([
  ['member.hasTwoFactor', 'Member › has two factor'],
  ['isMFA', 'Is MFA'],
  ['tags.Cost-Centre', 'tags.Cost-Centre'],
])('%s reads %s', (path, words) => expect(factName(path)).toBe(words));

test('a time reads as elsewhere, and other values stay exact', () => {
  const time = JSON.stringify(new Date(2026, 11, 29, 18, 32));
  expect([time, '"false"', null].map(factValue)).toEqual(['29/12/2026 18:32', '"false"', '--']);
});
