const TEXTS_A_BLOCK = 128;
const FILTER_BITS = 2 ** 14;

/** No name or search can hold it. */
const BETWEEN = '\0';

interface Joined {
  text: string;
  /** Where each of its texts begins, and then its length. */
  starts: Uint32Array;
}

interface Block extends Joined {
  /** A bit for each run of three characters in it. Runs share bits, so only an unset one tells. */
  trigrams: Uint8Array;
  /** For each line, what it begins with in all its texts, such as an ARN's service and account. */
  prefixes: string[];
  /** Its texts without those prefixes, which leaves most searches far less to read. */
  rests: Joined;
}

/** Many short texts, kept so that a search skips the blocks that cannot hold it. */
export type TextIndex = Block[];

function bitAt(text: string, at: number): number {
  const hash = text.charCodeAt(at) * 961 + text.charCodeAt(at + 1) * 31 + text.charCodeAt(at + 2);
  return hash & (FILTER_BITS - 1);
}

function sharedStart(one: string, other: string): string {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return one.slice(0, length);
}

function joined(texts: readonly string[]): Joined {
  const starts = new Uint32Array(texts.length + 1);
  for (const [place, { length }] of texts.entries())
    starts[place + 1] = (starts[place] ?? 0) + length + 1;
  return { text: [...texts, ''].join(BETWEEN), starts };
}

function blockOf(texts: readonly string[]): Block {
  const { text, starts } = joined(texts);
  const trigrams = new Uint8Array(FILTER_BITS / 8);
  for (let at = 0; at + 3 <= text.length; at++) {
    const bit = bitAt(text, at);
    trigrams[bit >> 3] = (trigrams[bit >> 3] ?? 0) | (1 << (bit & 7));
  }
  const split = texts.map((each) => each.split('\n'));
  const prefixes = split.reduce((shared, lines) =>
    shared.map((start, at) => sharedStart(start, lines[at] ?? '')),
  );
  const rests = split.map((lines) =>
    lines.map((line, at) => line.slice(prefixes[at]?.length)).join('\n'),
  );
  return { text, starts, trigrams, prefixes, rests: joined(rests) };
}

/** Whether a match could begin in the prefix and go on past its end. */
function mayStraddle(prefix: string, search: string): boolean {
  for (let length = Math.min(search.length - 1, prefix.length); length > 0; length--)
    if (prefix.endsWith(search.slice(0, length))) return true;
  return false;
}

export function indexTexts(texts: readonly string[]): TextIndex {
  return Array.from({ length: Math.ceil(texts.length / TEXTS_A_BLOCK) }, (_, place) =>
    blockOf(texts.slice(place * TEXTS_A_BLOCK, (place + 1) * TEXTS_A_BLOCK)),
  );
}

export function textAt(index: TextIndex, place: number): string {
  const block = index[Math.floor(place / TEXTS_A_BLOCK)];
  const own = place % TEXTS_A_BLOCK;
  return block?.text.slice(block.starts[own], (block.starts[own + 1] ?? 0) - 1) ?? '';
}

/** Visits the places of the texts that hold `search`, in order, as runs that end before `to`. */
export function eachMatchingRun(
  index: TextIndex,
  search: string,
  visit: (from: number, to: number) => void,
): void {
  const bits = Array.from({ length: search.length - 2 }, (_, at) => bitAt(search, at));
  let [from, to] = [0, 0];
  function add(place: number, length: number): void {
    if (place > to) {
      if (from < to) visit(from, to);
      from = place;
    }
    to = place + length;
  }
  for (const [place, block] of index.entries()) {
    const { trigrams, prefixes } = block;
    if (prefixes.some((prefix) => prefix.includes(search))) {
      add(place * TEXTS_A_BLOCK, block.starts.length - 1);
      continue;
    }
    if (!bits.every((bit) => (trigrams[bit >> 3] ?? 0) & (1 << (bit & 7)))) continue;
    const needsPrefixes =
      search.includes('\n') || prefixes.some((prefix) => mayStraddle(prefix, search));
    const { text, starts } = needsPrefixes ? block : block.rests;
    let match = -1;
    for (let own = 0; own < starts.length - 1; own++) {
      if (match < (starts[own] ?? 0)) match = text.indexOf(search, starts[own]);
      if (match < 0) break;
      if (match < (starts[own + 1] ?? 0)) add(place * TEXTS_A_BLOCK + own, 1);
    }
  }
  if (from < to) visit(from, to);
}
