import { describe, expect, test } from 'vitest';
import {
  fallbackGrade,
  fallbackRisk,
  identityGrade,
  identityRisk,
  type FallbackFacts,
  type IdentityFacts,
} from './risk.ts';

describe('the identity score', () => {
  const safe: IdentityFacts = {
    hasMfa: true,
    passwordAgeDays: 0,
    daysSinceSeen: 0,
    isDisabled: false,
    hasConsole: false,
    hasCli: false,
    applications: 1,
    opportunities: 0,
    criticality: 2,
  };
  const score = (facts: Partial<IdentityFacts>) => identityRisk({ ...safe, ...facts }).score;

  test.each([
    ['hasMfa', [true, 'none', false], [0, 0, 25]],
    ['passwordAgeDays', ['none', 30, 31, 60, 61, 90, 91], [0, 0, 10, 10, 15, 15, 20]],
    ['daysSinceSeen', [7, 8, 30, 31, 90, 91, 'never'], [0, 5, 5, 10, 10, 15, 15]],
    ['isDisabled', [true], [10]],
    ['hasConsole', [true], [15]],
    ['hasCli', [true], [10]],
    ['applications', [2, 3, 4, 5, 6, 7, 9, 10], [0, 5, 5, 8, 8, 12, 12, 15]],
    ['opportunities', [0, 1, 2, 3, 4, 5, 6, 7, 9, 10], [0, 10, 10, 15, 15, 20, 20, 25, 25, 30]],
  ])('%s of %j adds %j', (fact, values, points) => {
    expect(values.map((value) => score({ [fact]: value }))).toEqual(points);
  });

  test('criticality scales it, up to 100', () => {
    const forty = { hasMfa: false, hasConsole: true };
    expect([1, 2, 3, 4].map((criticality) => score({ ...forty, criticality }))).toEqual([
      35, 40, 45, 50,
    ]);
    expect(score({ ...forty, opportunities: 10, passwordAgeDays: 91, criticality: 4 })).toBe(100);
  });

  test('an unread fact is named, and is neither "no MFA" nor "never signed in"', () => {
    expect(identityRisk({ ...safe, hasMfa: null, daysSinceSeen: null })).toMatchObject({
      score: 0,
      parts: [],
      unknowns: ['MFA', 'Last sign-in'],
    });
  });

  test('its grades', () => {
    const letters = [0, 19, 20, 39, 40, 59, 60, 74, 75, 89, 90, 100].map(
      (each) => identityGrade(each).letter,
    );
    expect(letters.join(' ')).toBe('A+ A+ A A B B C C D D F F');
  });
});

describe('the fallback score', () => {
  const open = { high: 0, medium: 0, low: 0 };
  const safe: FallbackFacts = {
    open,
    hasMfa: true,
    passwordAgeDays: 0,
    isAdmin: false,
    hasAws: false,
    platforms: 1,
    daysSinceLogin: 0,
    isActive: true,
  };

  test.each([
    [
      'open',
      [{ high: 1 }, { high: 2 }, { high: 3 }, { medium: 1 }, { low: 5 }].map((some) => ({
        ...open,
        ...some,
      })),
      [20, 40, 40, 2, 1],
    ],
    ['hasMfa', [false, null], [15, 0]],
    ['passwordAgeDays', [null, 60, 61, 90, 91], [0, 0, 5, 5, 10]],
    ['isAdmin', [true], [10]],
    ['hasAws', [true], [5]],
    ['platforms', [2, 3], [0, 3]],
    ['daysSinceLogin', [7, 8, 30, 31, 90, 91, null], [0, 2, 2, 5, 5, 10, 10]],
    ['isActive', [false], [5]],
  ])('%s of %j adds %j', (fact, values, points) => {
    expect(values.map((value) => fallbackRisk({ ...safe, [fact]: value }, 4).score)).toEqual(
      points,
    );
  });

  test('it is three quarters of its points unless a criticality is given', () => {
    expect(fallbackRisk({ ...safe, open: { ...open, high: 2 } }).score).toBe(30);
  });

  test('its grades', () => {
    expect([0, 19, 20, 39, 40, 59, 60, 79, 80, 100].map(fallbackGrade).join(' ')).toBe(
      'A A B B C C D D F F',
    );
  });
});
