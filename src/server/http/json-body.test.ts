import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, textOf } from '../../../tests/support/property.ts';
import { excessIn } from './json-body.ts';

test('JSON is refused past 32 levels, and brackets inside its text do not count', async () => {
  await forAll(
    [fc.integer({ min: 28, max: 36 }), textOf('[', '{', ']', '}', '"', '\\')],
    (levels, text) => {
      let value: unknown = text;
      for (let level = 0; level < levels; level++)
        value = level % 2 ? [text, value] : { [text]: value };
      expect(excessIn(JSON.stringify(value)) !== undefined).toBe(levels > 32);
    },
  );
});
