/** Sorts by each key in turn and by code unit, so that the order is the same in every locale. */
export function sortBy<T>(items: readonly T[], ...keysOf: ((item: T) => string)[]): T[] {
  return items.toSorted((one, other) => {
    for (const keyOf of keysOf) {
      const key = keyOf(one);
      const otherKey = keyOf(other);
      if (key !== otherKey) return key < otherKey ? -1 : 1;
    }
    return 0;
  });
}

export function sortedSet(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort();
}

export function sortKeys<T>(record: Record<string, T>): Record<string, T> {
  return Object.fromEntries(sortBy(Object.entries(record), ([key]) => key));
}
