import { createReadStream, createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { Decrypter, Encrypter } from 'age-encryption';
import { AppError } from '../app-error.ts';

// A backup is an age file (age-encryption.org/v1) under a passphrase. Inside are the 32 bytes that
// its secrets are sealed with, then a gzipped SQLite database.

export const KEY_BYTES = 32;
const SCRYPT_LOG_N = 17;

export async function packArchive(
  file: string,
  key: Uint8Array,
  passphrase: string,
): Promise<AsyncIterable<Uint8Array>> {
  async function* plain(): AsyncGenerator<Uint8Array> {
    yield key;
    yield* createReadStream(file).compose(createGzip({ level: 3 })) as AsyncIterable<Uint8Array>;
  }
  const age = new Encrypter();
  age.setPassphrase(passphrase);
  age.setScryptWorkFactor(SCRYPT_LOG_N);
  return age.encrypt(webStream(plain()));
}

/** Writes the database to `file`, and returns the key of its secrets. */
export async function unpackArchive(
  archive: AsyncIterable<Uint8Array>,
  passphrase: string,
  file: string,
): Promise<Uint8Array> {
  const age = new Decrypter();
  age.addPassphrase(passphrase);
  const plain = await age.decrypt(webStream(archive)).catch((error: unknown) => {
    if (error instanceof AppError) throw error;
    throw /no identity matched/.test(String(error))
      ? new AppError('INVALID_INPUT', 'The passphrase does not open this backup.', {
          field: 'passphrase',
        })
      : new AppError('INVALID_INPUT', 'This file is not a Parapet backup.');
  });
  const { head, rest } = await splitAt(plain, (bytes) =>
    bytes.length >= KEY_BYTES ? KEY_BYTES : -1,
  ).catch(damaged);
  await pipeline(rest, createGunzip(), createWriteStream(file, { mode: 0o600 })).catch(damaged);
  return head;
}

function damaged(error: unknown): never {
  const isOurDisk = error instanceof Error && 'syscall' in error;
  if (error instanceof AppError || isOurDisk) throw error;
  throw new AppError(
    'INVALID_INPUT',
    'This backup is damaged or cut short, so nothing was changed.',
  );
}

/** `lengthOf` answers -1 while it needs more bytes. */
export async function splitAt(
  stream: AsyncIterable<Uint8Array>,
  lengthOf: (bytes: Buffer) => number,
): Promise<{ head: Buffer; rest: AsyncIterable<Uint8Array> }> {
  const chunks = stream[Symbol.asyncIterator]();
  let bytes = Buffer.alloc(0);
  while (lengthOf(bytes) < 0) {
    const next = await chunks.next();
    if (next.done) throw new AppError('INVALID_INPUT', 'This file is not a Parapet backup.');
    bytes = Buffer.concat([bytes, next.value]);
  }
  const length = lengthOf(bytes);
  async function* rest(): AsyncGenerator<Uint8Array> {
    yield bytes.subarray(length);
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  return { head: bytes.subarray(0, length), rest: rest() };
}

function webStream(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  return Readable.toWeb(Readable.from(chunks, { objectMode: false }), {
    strategy: { highWaterMark: 4 },
  }) as ReadableStream<Uint8Array>;
}
