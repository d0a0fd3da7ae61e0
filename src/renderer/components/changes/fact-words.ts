import { dateTime } from '../format.ts';

const QUOTED_TIME = /^"(\d{4}-\d\d-\d\dT[\d:.]+Z)"$/;

/** `member.hasTwoFactor` reads "Member › has two factor". Keys that are data stay as they are. */
export function factName(path: string): string {
  if (!/^[a-z][a-zA-Z]*(\.[a-z][a-zA-Z]*)*$/.test(path)) return path;
  const words = path
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/ [A-Z](?![A-Z])/g, (start) => start.toLowerCase())
    .replaceAll('.', ' › ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Values come as JSON, which is exact, and only a time is hard to read so. */
export function factValue(json: string | null): string {
  const time = QUOTED_TIME.exec(json ?? '')?.[1];
  return time ? dateTime(time) : (json ?? '--');
}
