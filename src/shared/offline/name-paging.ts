import { z } from 'zod';
import { searchKey } from '../domain/search-key.ts';
import { Refusal } from '../refusal.ts';

// The server's own order and cursors, so that a list can be paged on across losing the server.

interface Named {
  name: string;
  asset_id: string;
}

const position = z.tuple([z.string(), z.string()]);

/** A lower-cased name, and an id. */
type Position = z.output<typeof position>;

export function cursorAfter({ name, asset_id }: Named): string {
  return cursorAt([searchKey(name), asset_id]);
}

export function cursorAt(last: Position): string {
  const bytes = new TextEncoder().encode(JSON.stringify(last));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

/** The rest of a sorted list. */
export function afterCursor<Item extends Named>(items: readonly Item[], cursor: string): Item[] {
  const last = readCursor(cursor);
  const start = items.findIndex((item) => sortsAfter([searchKey(item.name), item.asset_id], last));
  return start < 0 ? [] : items.slice(start);
}

export function sortsAfter([name, id]: Position, [otherName, otherId]: Position): boolean {
  return (compareBytes(name, otherName) || compareBytes(id, otherId)) > 0;
}

function readCursor(cursor: string): Position {
  try {
    const binary = atob(cursor.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
    return position.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new Refusal('INVALID_INPUT', 'This cursor is not one that Parapet gave out.', {
      cure: 'Start again from the first page.',
      field: 'cursor',
    });
  }
}

/** As the databases order UTF-8. `<` compares UTF-16 units, which puts emoji elsewhere. */
function compareBytes(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
