import { deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isModestPng } from './logo.ts';

function uint32(value: number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const chunk = (type: string, data: Buffer) =>
  Buffer.concat([uint32(data.length), Buffer.from(type), data, uint32(0)]);

test('a PNG is judged by its sides, wherever its pixels are split, and never when cut short', async () => {
  const side = fc.integer({ min: 4090, max: 4100 });
  await fc.assert(
    fc.property(side, side, fc.uint8Array(), fc.nat(20), (width, height, pixels, split) => {
      const packed = deflateSync(pixels);
      const png = Buffer.concat([
        Buffer.from('89504e470d0a1a0a', 'hex'),
        chunk('IHDR', Buffer.concat([uint32(width), uint32(height), Buffer.alloc(5)])),
        chunk('IDAT', packed.subarray(0, split)),
        chunk('IDAT', packed.subarray(split)),
      ]);
      expect(isModestPng(png)).toBe(width <= 4096 && height <= 4096);
      expect(isModestPng(png.subarray(0, 33 + 8 + Math.min(split, 5)))).toBe(false);
    }),
    { seed: 1 },
  );
});
