const SHOWN = 5;

/** "a, b and c", cut short where there are many. */
export function inWords(items: readonly string[]): string {
  const shown =
    items.length > SHOWN + 1 ? [...items.slice(0, SHOWN), `${items.length - SHOWN} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}
