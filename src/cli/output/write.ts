import { pipeline } from 'node:stream/promises';

/** Resolves once all of the text is out. A reader that stops early, such as `head`, is no error. */
export function writeOut(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const finish = (error?: NodeJS.ErrnoException | null): void =>
      error && error.code !== 'EPIPE' ? reject(error) : resolve();
    process.stdout.once('error', finish);
    process.stdout.write(text, finish);
  });
}

/** Like `writeOut`, for more text than memory should hold at once. */
export async function streamOut(texts: AsyncIterable<string>): Promise<void> {
  try {
    await pipeline(texts, process.stdout, { end: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return;
    throw error;
  }
  await writeOut('');
}

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
