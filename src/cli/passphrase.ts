import { createInterface } from 'node:readline/promises';

/** Never an argument, which other users of the computer could read. */
export async function readPassphrase({ isNew }: { isNew: boolean }): Promise<string> {
  const given = process.env.PARAPET_PASSPHRASE;
  if (given) return given;
  if (!process.stdin.isTTY) throw new Error('Set PARAPET_PASSPHRASE, or run this in a terminal.');
  const typed = await askUnseen('Passphrase: ');
  if (isNew && typed !== (await askUnseen('Once more: ')))
    throw new Error('The two passphrases differ.');
  return typed;
}

async function askUnseen(prompt: string): Promise<string> {
  process.stderr.write(prompt);
  // With no output, what is typed is not shown.
  const terminal = createInterface({ input: process.stdin, terminal: true });
  try {
    return await terminal.question('');
  } finally {
    terminal.close();
    process.stderr.write('\n');
  }
}
