import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../tests/support/property.ts';
import { readableDigest } from './secrets.ts';

test('a recovery code counts however it is typed, and not with a character more', async () => {
  await forAll(
    [fc.stringMatching(/^[01A-H2-9]{8}$/), fc.constantFrom('', '-', ' ')],
    (code, joint) => {
      const typed = code
        .toLowerCase()
        .replaceAll('0', 'o')
        .replaceAll('1', 'l')
        .split('')
        .join(joint);
      expect(readableDigest(typed)).toBe(readableDigest(code));
      expect(readableDigest(`${typed}2`)).not.toBe(readableDigest(code));
    },
  );
});
