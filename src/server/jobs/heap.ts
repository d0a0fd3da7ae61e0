import { setFlagsFromString } from 'node:v8';

export const YOUNG_GENERATION_MB = 48;

export function collectGarbageEarly(): void {
  // Electron's V8 may have its flags frozen, and then ends the process.
  if (process.versions.electron !== undefined) return;
  // Left alone, V8 lets garbage grow to four times a large scan's result before it collects any.
  setFlagsFromString('--heap-growing-percent=30');
  // A scan's first rows live long, so V8 would make all later ones in the old generation, where
  // freeing them means marking the whole result again and again.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
