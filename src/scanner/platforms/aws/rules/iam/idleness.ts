import { DAY } from '../../../../../shared/domain/time.ts';
import { shell } from '../../../../engine/snippet.ts';

/** Use is known only to the day, so it counts from that day's end. */
export function isOlderThan(days: number, time: string, now: number): boolean {
  const isDay = !time.includes('T');
  return now - Date.parse(time) - (isDay ? DAY : 0) > days * DAY;
}

export function dayPart(time: string): string {
  return time.slice(0, 10);
}

export function listKeys(user: string): string {
  return shell`aws iam list-access-keys --user-name ${user}`;
}

export function deactivateKey(user: string): string {
  return shell`aws iam update-access-key --user-name ${user} --access-key-id "$OLD_KEY_ID" --status Inactive`;
}
