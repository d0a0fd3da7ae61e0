/** Sorts by code unit, so that the order is the same in every locale. */
export function sortBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ item }) => item);
}

export function sortedSet(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort();
}

export function sortKeys<T>(record: Record<string, T>): Record<string, T> {
  return Object.fromEntries(sortBy(Object.entries(record), ([key]) => key));
}
