/** Resolves once all of the text is out. A reader that stops early, such as `head`, is no error. */
export function writeOut(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const finish = (error?: NodeJS.ErrnoException | null): void =>
      error && error.code !== 'EPIPE' ? reject(error) : resolve();
    process.stdout.once('error', finish);
    process.stdout.write(text, finish);
  });
}

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
