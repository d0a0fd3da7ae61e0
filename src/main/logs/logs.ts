import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { format } from 'node:util';
import { errorMessage } from '../../shared/error-message.ts';
import { redact } from '../../shared/redact.ts';
import { rotatingFile, type LogBounds } from './rotating-file.ts';

const BOUNDS: LogBounds = { fileBytes: 2 ** 20, files: 3 };
const LONGEST_ENTRY = 16_000;

export interface Logs {
  folder: string;
  /** Copies the embedded server's output into `server.log`. */
  followServer: (output: NodeJS.ReadableStream) => void;
}

type Output = Pick<Console, 'error' | 'warn' | 'info'>;

/** From here on, what main writes to `output` also goes to `main.log`, and neither gets a secret. */
export function startLogs(dataDir: string, output: Output, bounds: LogBounds = BOUNDS): Logs {
  const folder = join(dataDir, 'logs');
  const print = output.error.bind(output);

  function writer(name: string): (level: string, text: string, isPrinted: boolean) => void {
    const append = rotatingFile(folder, name, bounds);
    let hasFailed = false;
    return (level, text, isPrinted) => {
      // Cut afterwards, as half a secret might no longer be recognised.
      const safe = redact(text).slice(0, LONGEST_ENTRY);
      if (isPrinted) print(safe);
      try {
        // The indent keeps text from elsewhere from passing for an entry.
        append(`${new Date().toISOString()} ${level}${safe.replaceAll('\n', '\n  ')}\n`);
        hasFailed = false;
      } catch (error) {
        if (!hasFailed) print(`${name}.log cannot be written: ${errorMessage(error)}`);
        hasFailed = true;
      }
    };
  }

  const main = writer('main');
  for (const level of ['error', 'warn', 'info'] as const) {
    output[level] = (...parts: unknown[]) => main(`${level} `, format(...parts), level !== 'info');
  }
  const server = writer('server');
  return {
    folder,
    // By lines, since a chunk may end in the middle of a secret.
    followServer: (input) =>
      void createInterface(input).on('line', (line) => server('', line, true)),
  };
}
