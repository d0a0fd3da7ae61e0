import { z } from 'zod';
import { gapOf, notUnderstood, ReadError, Unread } from '../../engine/read.ts';

export const timeOrNull = z.string().transform(Date.parse).pipe(z.number()).nullable().catch(null);

export function notOnTheList(permission: string): ReadError {
  return notUnderstood(permission, 'it leads to a call that is not on Parapet’s list of reads.');
}

/** Lets one odd resource be unknown without hiding the rest of its list. */
export function factOrUnread<Fact>(permission: string, parse: () => Fact): Fact | Unread {
  try {
    return parse();
  } catch (error) {
    return new Unread(gapOf(error, permission));
  }
}

/** For `.catch`, where a failure with this code is an answer. */
export function answerOn<Answer>(code: string, answer: Answer): (error: unknown) => Answer {
  return (error) => {
    if (error instanceof ReadError && error.code === code) return answer;
    throw error;
  };
}
