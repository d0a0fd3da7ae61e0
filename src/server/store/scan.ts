import type { ScanResult } from '../../scanner/engine/result.ts';

/** A finished scan, or a recheck of part of a source, that is ready to be stored. */
export interface Scan {
  sourceId: string;
  result: ScanResult;
  startedAt: number;
  endedAt: number;
  /** A recheck covers the result's rules only, and with `externalId` only that asset. */
  recheck?: { externalId?: string };
  /** Files come in any order, so even what one leaves unchanged takes its time. */
  isImport?: true;
  /** It comes of what an admin has just said, so it is news to nobody. */
  isQuiet?: true;
}

/** PostgreSQL refuses NUL, and the two databases mend broken Unicode differently. */
export function storable(text: string): string {
  return text.replaceAll('\0', '').toWellFormed();
}
