import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { requireFormat } from './file-formats.ts';

const HEADS = { png: '89504e470d0a1a0a', jpeg: 'ffd8ffe0', pdf: '255044462d' };
const FORMATS = ['png', 'jpeg', 'pdf', 'txt'] as const;

test('a file is taken only under the extension that its first bytes call for', async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom('png', 'jpeg', 'pdf'),
      fc.constantFrom(...FORMATS),
      fc.string(),
      fc.uint8Array(),
      (format, extension, stem, rest) => {
        const content = Buffer.concat([Buffer.from(HEADS[format], 'hex'), rest]);
        const name = `${stem}.${extension.toUpperCase()}`;
        const read = () => requireFormat({ name, content }, FORMATS, 'file');
        if (format === extension) expect(read()).toBe(format);
        else expect(read).toThrow(`its name must end in .${format}.`);
      },
    ),
    { seed: 1 },
  );
});
