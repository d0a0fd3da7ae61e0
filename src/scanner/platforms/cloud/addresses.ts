import ipaddr from 'ipaddr.js';

export type Family = 'ipv4' | 'ipv6';

interface Span {
  family: Family;
  first: bigint;
  last: bigint;
}

function numberOf(address: ipaddr.IPv4 | ipaddr.IPv6): bigint {
  return address.toByteArray().reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
}

/** An address, a CIDR range or `first-last`. Nothing for a name, such as a service tag. */
function spansOf(text: string): Span[] {
  if (ipaddr.isValidCIDR(text)) {
    const [address, bits] = ipaddr.parseCIDR(text);
    const rest = (1n << BigInt(address.toByteArray().length * 8 - bits)) - 1n;
    const last = numberOf(address) | rest;
    return [{ family: address.kind(), first: last - rest, last }];
  }
  const [from = '', to = from] = text.split('-');
  if (!ipaddr.isValid(from) || !ipaddr.isValid(to)) return [];
  const [first, last] = [ipaddr.parse(from), ipaddr.parse(to)];
  return [{ family: first.kind(), first: numberOf(first), last: numberOf(last) }];
}

const INTERNET = ['0.0.0.0/0', '2000::/3'].flatMap(spansOf);
/** No caller on the internet has one of these, so a list may leave them out and still admit all. */
const NOT_ROUTED = [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '224.0.0.0/3',
].flatMap(spansOf);

function covers(spans: readonly Span[], wanted: Span): boolean {
  let next = wanted.first;
  for (const { family, first, last } of spans.toSorted((a, b) => Number(a.first - b.first))) {
    if (family === wanted.family && first <= next && last >= next) next = last + 1n;
  }
  return next > wanted.last;
}

/** Whether the ranges together hold all of `range`. A name is held only by itself. */
export function holds(ranges: readonly string[], range: string): boolean {
  const spans = ranges.flatMap(spansOf);
  return ranges.includes(range) || spansOf(range).some((wanted) => covers(spans, wanted));
}

/** The families in which the ranges add up to the whole internet, as two halves do. */
export function internetFamilies(ranges: readonly string[]): Family[] {
  const spans = [...ranges.flatMap(spansOf), ...NOT_ROUTED];
  return INTERNET.filter((wanted) => covers(spans, wanted)).map(({ family }) => family);
}

export function admitsInternet(ranges: readonly string[]): boolean {
  return internetFamilies(ranges).length > 0;
}
