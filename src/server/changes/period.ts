import { HISTORY_DAYS } from '../../shared/contract/changes.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { dayInWords } from '../date-words.ts';

/** Whole UTC days: from `start`, and up to but not including `end`. */
export interface Period {
  start: number;
  end: number;
}

/** The start of the oldest day that is kept. */
export function keptSince(now: number): number {
  return Date.parse(dayOf(now - HISTORY_DAYS * DAY));
}

export function periodOf({ from, to }: { from?: string; to?: string }, now: number): Period {
  const end = Date.parse(to ?? dayOf(now)) + DAY;
  const start = from === undefined ? end - 7 * DAY : Date.parse(from);
  if (start >= end) {
    throw new AppError('INVALID_INPUT', 'The first day is after the last.', { field: 'from' });
  }
  // An empty answer would read as "nothing changed".
  if (start < keptSince(now)) {
    throw new AppError('INVALID_INPUT', `History is kept for ${HISTORY_DAYS} days.`, {
      cure: `Start on ${dayInWords(keptSince(now))} or later.`,
      field: 'from',
    });
  }
  return { start, end };
}
