import { quoted } from './quoted.ts';
import { tagsOf } from './tag-list.ts';

const POLICIES = ['none', 'quarantine', 'reject'] as const;
const MAILTO = /^mailto:([^\s@,!:]+@(?:[a-z\d-]+\.)+[a-z\d-]+)\.?(?:!\d+[kmgt]?)?$/i;

type Policy = (typeof POLICIES)[number];

export interface Dmarc {
  p: Policy;
  sp?: Policy;
  np?: Policy;
  pct: number;
  isTesting: boolean;
  reportsTo: string[];
  /** A policy tag that is misspelt, and so turns the whole policy into `none`. */
  misspelt?: string;
}

export function dmarcRecordsAmong(texts: readonly string[]): string[] {
  return texts.filter((text) => /^[vV][ \t]*=[ \t]*DMARC1[ \t]*(;|$)/.test(text));
}

/** As receivers read it under RFC 7489 or RFC 9989. */
export function parseDmarc(record: string): Dmarc | { problem: string } {
  const pairs = tagsOf(record);
  const tags = new Map(pairs);
  const repeated = pairs.find(([name], index) => pairs.findIndex(([n]) => n === name) < index);
  if (repeated) return { problem: `has the tag ${quoted(repeated[0])} twice` };

  const reportsTo = (tags.get('rua') ?? '')
    .split(',')
    .flatMap((uri) => MAILTO.exec(uri.trim())?.[1] ?? []);
  const policy = (tag: string): Policy | undefined =>
    POLICIES.find((each) => each === tags.get(tag)?.toLowerCase());
  const bad = ['p', 'sp', 'np'].find((tag) => tags.has(tag) && !policy(tag));
  if (bad) {
    const misspelt = quoted(`${bad}=${tags.get(bad)}`);
    return reportsTo.length > 0
      ? { p: 'none', pct: 100, isTesting: false, reportsTo, misspelt }
      : { problem: `has ${misspelt}, which is no policy` };
  }
  // Without p, receivers disregard sp and np too.
  if (!tags.has('p')) return { p: 'none', pct: 100, isTesting: false, reportsTo };
  const pct = tags.get('pct') ?? '';
  return {
    p: policy('p') ?? 'none',
    sp: policy('sp'),
    np: policy('np'),
    pct: /^\d+$/.test(pct) ? Math.min(Number(pct), 100) : 100,
    isTesting: tags.get('t')?.toLowerCase() === 'y',
    reportsTo,
  };
}
