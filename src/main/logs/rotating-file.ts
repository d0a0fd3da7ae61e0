import { appendFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface LogBounds {
  fileBytes: number;
  /** With the one being written. */
  files: number;
}

/** Appends to `NAME.log`, which becomes `NAME.1.log` when full. Synchronous, to survive a crash. */
export function rotatingFile(
  folder: string,
  name: string,
  { fileBytes, files }: LogBounds,
): (text: string) => void {
  const pathOf = (age: number): string => join(folder, age ? `${name}.${age}.log` : `${name}.log`);
  return (text) => {
    // Looked at each time, since the user may delete the folder while the app runs.
    const size = statSync(pathOf(0), { throwIfNoEntry: false })?.size;
    if (size === undefined) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    } else if (size + Buffer.byteLength(text) > fileBytes) {
      for (let age = files - 1; age > 0; age--) {
        if (existsSync(pathOf(age - 1))) renameSync(pathOf(age - 1), pathOf(age));
      }
    }
    appendFileSync(pathOf(0), text, { mode: 0o600 });
  };
}
