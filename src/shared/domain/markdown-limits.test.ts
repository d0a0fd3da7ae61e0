import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../tests/support/property.ts';
import { excessIn } from './markdown-limits.ts';

test('lists and quotes may nest 20 deep in any mixture, and no deeper', async () => {
  const marks = fc.array(fc.constantFrom('>', '> ', '- ', '+\t', '12. ', '1) '), {
    minLength: 17,
    maxLength: 24,
  });
  await forAll([marks], (given) =>
    expect(excessIn(`Title\n${given.join('')}text`) !== undefined).toBe(given.length > 20),
  );
});
