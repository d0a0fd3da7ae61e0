interface Kept<Value> {
  version: string;
  value: Value;
}

export type RevisionCache<Value> = (
  key: string,
  version: string,
  load: () => Promise<Value>,
) => Promise<Value>;

/** Loads again when the version differs, and drops the longest unused past `most`. One larger value is still kept, alone. */
export function createRevisionCache<Value>(
  most: number,
  sizeOf: (value: Value) => number,
): RevisionCache<Value> {
  const kept = new Map<string, Kept<Value>>();
  return async (key, version, load) => {
    const earlier = kept.get(key);
    const current = earlier?.version === version ? earlier : { version, value: await load() };
    kept.delete(key);
    let size = [...kept.values(), current].reduce((sum, { value }) => sum + sizeOf(value), 0);
    for (const [oldKey, { value }] of kept) {
      if (size <= most) break;
      kept.delete(oldKey);
      size -= sizeOf(value);
    }
    kept.set(key, current);
    return current.value;
  };
}
