import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, textOf } from '../../../tests/support/property.ts';
import { afterCursor, cursorAfter } from './name-paging.ts';

test('a cursor continues a list that is in the databases’ order, whatever its names hold', async () => {
  await forAll(
    [fc.array(textOf('a', 'é', '😀', '😁', '\uffee', '"', '?'), { minLength: 1 }), fc.nat()],
    (names, place) => {
      const items = names
        .toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
        .map((name, at) => ({ name, asset_id: `${at}`.padStart(3, '0') }));
      const at = place % items.length;
      expect(afterCursor(items, cursorAfter(items[at]!))).toEqual(items.slice(at + 1));
    },
  );
});
