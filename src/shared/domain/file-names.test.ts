import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, textOf } from '../../../tests/support/property.ts';
import { fileNamer } from './file-names.ts';

test('names never clash, lead to another folder or hide their file', async () => {
  await forAll(
    [fc.array(textOf('a', 'A', '.', '/', '\\', ' (2)', ':', '\0', '\u202e'), { size: 'medium' })],
    (given) => {
      const names = [...given, ...given].map(fileNamer());
      expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
      expect(names.filter((name) => /^\.|[/\\:\p{C}]/u.test(name))).toEqual([]);
    },
  );
});
