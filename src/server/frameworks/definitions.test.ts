import * as fc from 'fast-check';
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

test('a benchmark that lists several controls refers to each', async () => {
  const id = fc.array(fc.nat(30), { minLength: 1, maxLength: 4 }).map((parts) => parts.join('.'));
  await fc.assert(
    fc.property(fc.string({ minLength: 1 }), fc.array(id, { minLength: 1 }), (name, ids) => {
      const benchmarks = [`CIS ${name}: ${ids.join(', ')}`];
      expect(referencesOf({ code: 'imported', benchmarks })).toEqual(
        ids.map((each) => `CIS ${name}: ${each}`),
      );
    }),
    { seed: 1 },
  );
});
