import { setFlagsFromString } from 'node:v8';

// Left alone, V8 lets garbage grow to four times a large scan's result before it collects any.

export const GROWTH_FLAG = '--heap-growing-percent=30';
export const YOUNG_GENERATION_MB = 48;

export function collectGarbageEarly(): void {
  // Electron's V8 may have its flags frozen, and then ends the process.
  if (process.versions.electron === undefined) setFlagsFromString(GROWTH_FLAG);
}
