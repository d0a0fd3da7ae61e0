import { DAY } from '../../../../../shared/domain/time.ts';
import { shell } from '../../../../engine/snippet.ts';

/** A bare day counts from its start. */
export function isOlderThan(days: number, time: string, now: number): boolean {
  return now - Date.parse(time) > days * DAY;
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
