import { notUnderstood, ReadError } from './read.ts';

const MOST_PAGES = 10_000;

/** Is given what the page before named as the next. */
type ReadPage<Content> = (
  cursor?: string,
) => Promise<{ items: Content; next: string | null | undefined }>;

/** Each page of a list in turn, for a reader that may stop early. */
export async function* eachPage<Content>(
  permission: string,
  read: ReadPage<Content>,
): AsyncGenerator<Content> {
  const followed = new Set<string>();
  let page = await read();
  yield page.items;
  while (page.next) {
    if (followed.has(page.next) || followed.size >= MOST_PAGES) {
      throw notUnderstood(permission, 'its pages never end.');
    }
    followed.add(page.next);
    page = await read(page.next).catch((error: unknown) => {
      // Without its code: "not found" or "not in use" for a later page does not make the list empty.
      throw error instanceof ReadError ? new ReadError(error.gap) : error;
    });
    yield page.items;
  }
}

/** The items of every page. A page that fails fails the whole list. */
export async function everyPage<Item>(permission: string, read: ReadPage<Item[]>): Promise<Item[]> {
  return (await Array.fromAsync(eachPage(permission, read))).flat();
}
