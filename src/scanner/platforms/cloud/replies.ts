import { z } from 'zod';
import { gapOf, ReadError, Unread } from '../../engine/read.ts';

const MOST_PAGES = 5000;

export const timeOrNull = z.string().transform(Date.parse).pipe(z.number()).nullable().catch(null);

export function notUnderstood(permission: string, detail: string): ReadError {
  return new ReadError(gapOf(detail, permission));
}

export function notOnTheList(permission: string): ReadError {
  return notUnderstood(permission, 'it leads to a call that is not on Parapet’s list of reads.');
}

/** The items of every page. `read` is given what the page before named as the next. */
export async function everyPage<Item>(
  permission: string,
  read: (next?: string) => Promise<{ items: Item[]; next: string | null | undefined }>,
): Promise<Item[]> {
  const pages: Item[][] = [];
  const seen = new Set<string>();
  for (let cursor: string | undefined; ;) {
    const { items, next } = await read(cursor);
    pages.push(items);
    if (!next) return pages.flat();
    if (seen.has(next) || seen.size >= MOST_PAGES) {
      throw notUnderstood(permission, 'its pages never end.');
    }
    seen.add(next);
    cursor = next;
  }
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
