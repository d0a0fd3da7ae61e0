export interface NamedFile {
  /** A path within the archive. */
  name: string;
  content: Uint8Array | string;
}

const COMPRESSIBLE = /\.(csv|txt|md)$/i;

/** One file at a time, so that a large archive is never in memory whole. */
export async function* zipped(files: AsyncIterable<NamedFile>): AsyncGenerator<Uint8Array> {
  const { Zip, ZipDeflate } = await import('fflate');
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for await (const { name, content } of files) {
    const entry = new ZipDeflate(name, { level: COMPRESSIBLE.test(name) ? 6 : 0 });
    zip.add(entry);
    entry.push(typeof content === 'string' ? Buffer.from(content) : content, true);
    yield* ready.splice(0);
  }
  zip.end();
  yield* ready;
}
