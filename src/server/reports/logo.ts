import { inflateSync } from 'node:zlib';
import type { ServerDb } from '../db/database.ts';

const LONGEST_SIDE = 4096;
const MOST_PIXEL_BYTES = 2 ** 26;

/** A PNG is unpacked to be drawn, so one that would fill the memory is passed over. */
export function isModestPng(png: Buffer): boolean {
  try {
    const pixels: Buffer[] = [];
    for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
      if (png.toString('latin1', at + 4, at + 8) !== 'IDAT') continue;
      pixels.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
    }
    inflateSync(Buffer.concat(pixels), { maxOutputLength: MOST_PIXEL_BYTES });
    return Math.max(png.readUInt32BE(16), png.readUInt32BE(20)) <= LONGEST_SIDE;
  } catch {
    return false;
  }
}

/** As a data URL, if a PDF can hold it. The app stores each logo as a PNG; the API also takes WebP. */
export async function readLogo(db: ServerDb, companyId: string): Promise<string | undefined> {
  const image = await db
    .selectFrom('images')
    .selectAll()
    .where('company_id', '=', companyId)
    .executeTakeFirst();
  if (!image) return undefined;
  const content = Buffer.from(image.content);
  const type = image.content_type;
  const isUsable = type === 'image/jpeg' || (type === 'image/png' && isModestPng(content));
  return isUsable ? `data:${type};base64,${content.toString('base64')}` : undefined;
}
