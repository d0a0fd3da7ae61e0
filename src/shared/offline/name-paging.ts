import { z } from 'zod';
import { searchKey } from '../domain/search-key.ts';
import { Refusal } from '../refusal.ts';

// The server's own order and cursors, so that a list can be paged on across losing the server.

interface Named {
  name: string;
  asset_id: string;
}

const position = z.tuple([z.string(), z.string()]);

export function cursorAfter({ name, asset_id }: Named): string {
  const bytes = new TextEncoder().encode(JSON.stringify([searchKey(name), asset_id]));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

/** The rest of a sorted list. */
export function afterCursor<Item extends Named>(items: readonly Item[], cursor: string): Item[] {
  const [name, id] = readCursor(cursor);
  const start = items.findIndex(
    (item) => (compareBytes(searchKey(item.name), name) || compareBytes(item.asset_id, id)) > 0,
  );
  return start < 0 ? [] : items.slice(start);
}

function readCursor(cursor: string): [string, string] {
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
