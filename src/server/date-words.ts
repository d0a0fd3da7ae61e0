const DAYS = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export function dayInWords(time: string | number): string {
  return DAYS.format(new Date(time));
}

export function timeInWords(time: string): string {
  return `${dayInWords(time)}, ${time.slice(11, 16)} UTC`;
}
