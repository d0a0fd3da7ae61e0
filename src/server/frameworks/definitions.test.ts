import { expect, test } from 'vitest';
import { PLATFORMS } from '../../scanner/platforms/registry.ts';
import { FRAMEWORKS, referencesOf } from './definitions.ts';
import { SOC2 } from './soc2.ts';

const rules = PLATFORMS.flatMap((platform) => platform.rules);

test("each of a rule's benchmark ids is a control of some framework", () => {
  const known = FRAMEWORKS.flatMap(({ controls }) => controls.map(({ reference }) => reference));
  expect(new Set(known).size).toBe(known.length);
  expect(new Set(rules.flatMap(referencesOf)).difference(new Set(known))).toEqual(new Set());
});

test('each SOC 2 pattern picks some rule, and none from another scanner', () => {
  const idle = Object.values(SOC2)
    .flat()
    .filter(([, , pattern]) => pattern && !rules.some(({ code }) => pattern.test(code)));
  expect(idle).toEqual([]);
  expect(referencesOf({ code: 'imported-mfa', benchmarks: [] })).toEqual([]);
});
