export interface BytePart {
  content: Uint8Array<ArrayBuffer>;
  contentRange: string;
}

/** A player asks for "the rest", and comes back for more when it gets less. */
const MOST_BYTES = 4 * 2 ** 20;

/** The part that a Range header asks for. Any other form than `bytes=from-[to]` gets the whole. */
export function partOf(
  content: Uint8Array<ArrayBuffer>,
  range: string | null | undefined,
): BytePart | undefined {
  const [, from, to] = /^bytes=(\d+)-(\d*)$/.exec(range ?? '') ?? [];
  const start = Number(from);
  const end = Math.min(to ? Number(to) : start + MOST_BYTES - 1, content.length - 1);
  if (!(start <= end)) return undefined;
  return {
    content: content.subarray(start, end + 1),
    contentRange: `bytes ${start}-${end}/${content.length}`,
  };
}
