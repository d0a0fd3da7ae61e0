import iconv from 'iconv-lite';
import { isUtf8 } from 'node:buffer';
import { encodingOf } from '../providers/import-text.ts';
import { BadResult } from './bad-result.ts';

const HEAD_BYTES = 512;
/** gzip, zip, zstd and xz. */
const ARCHIVE = /^(1f8b|504b0304|28b52ffd|fd377a58)/;

/** A file as UTF-8, in whichever encoding a tool, a shell or an editor saved it. */
export async function* utf8Chunks(content: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let convert: ((bytes: Buffer, isLast: boolean) => Buffer) | undefined;
  let head = Buffer.alloc(0);
  for await (const chunk of content) {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    if (convert) {
      yield convert(bytes, false);
      continue;
    }
    head = Buffer.concat([head, bytes]);
    if (head.length < HEAD_BYTES) continue;
    convert = converterFor(head);
    yield convert(head, false);
  }
  yield convert ? convert(Buffer.alloc(0), true) : converterFor(head)(head, true);
}

function converterFor(head: Buffer): (bytes: Buffer, isLast: boolean) => Buffer {
  if (ARCHIVE.test(head.toString('hex', 0, 4))) {
    throw new BadResult('This is a compressed file.', 'Unpack it, and import the JSON inside.');
  }
  const encoding = encodingOf(head.subarray(0, HEAD_BYTES));
  if (encoding === 'utf16le' || encoding === 'utf16be') {
    const decoder = new TextDecoder(encoding === 'utf16le' ? 'utf-16le' : 'utf-16be');
    return (bytes, isLast) => Buffer.from(decoder.decode(bytes, { stream: !isLast }));
  }
  // A Windows code page shows only at its first accent, which may come anywhere.
  let held: Buffer = Buffer.alloc(0);
  return (bytes, isLast) => {
    const all = held.length > 0 ? Buffer.concat([held, bytes]) : bytes;
    const whole = all.subarray(0, isLast ? all.length : lastSafeCut(all));
    held = all.subarray(whole.length);
    return isUtf8(whole) ? whole : Buffer.from(iconv.decode(whole, 'windows-1252'));
  };
}

/** Before the last character, if that takes several bytes and so may be unfinished. */
function lastSafeCut(bytes: Buffer): number {
  const tail = bytes.subarray(-4);
  const lead = tail.findLastIndex((byte) => byte >= 0xc0);
  return lead < 0 ? bytes.length : bytes.length - tail.length + lead;
}
