import { DAY, MINUTE } from './time.ts';

export const FREQUENCIES = ['weekly', 'monthly', 'quarterly', 'annually'] as const;

export type Frequency = (typeof FREQUENCIES)[number];

export const LESSON_STATUSES = ['NOT_STARTED', 'IN_PROGRESS', 'WATCHED', 'COMPLETED'] as const;

export type LessonStatus = (typeof LESSON_STATUSES)[number];

export const PASS_PERCENT = 80;

const MONTHS_APART = { monthly: 1, quarterly: 3, annually: 12 };

/** A "number|unit" answer, whose unit is in days. */
export function daysOf(span: string): number {
  const [number = 0, unit = 0] = span.split('|').map(Number);
  return number * unit;
}

/** The last day of a shorter month stands in for a day that it lacks. */
export function monthsAfter(time: number, months: number): number {
  const date = new Date(time);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months);
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  return date.getTime();
}

/** Months are counted on the calendar of the start's own UTC offset, where it may be another day. */
export function periodsAfter(start: string, periods: number, frequency: Frequency): number {
  const time = Date.parse(start);
  if (frequency === 'weekly') return time + periods * 7 * DAY;
  const [, sign = '+', hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)$/.exec(start) ?? [];
  const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
  return monthsAfter(time + offset, periods * MONTHS_APART[frequency]) - offset;
}
