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

const SLASH_8 = 1n << 24n;
const IPV6_SLASH_8 = 1n << 120n;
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

/** How many of the wanted addresses none of the spans holds. */
function leftOut(spans: readonly Span[], wanted: Span): bigint {
  let [next, missing] = [wanted.first, 0n];
  for (const { family, first, last } of spans.toSorted((a, b) => Number(a.first - b.first))) {
    if (family !== wanted.family || first > wanted.last || last < next || last < first) continue;
    if (first > next) missing += first - next;
    next = last + 1n;
  }
  return next > wanted.last ? missing : missing + wanted.last - next + 1n;
}

/** Whether the ranges together hold all of `range`. A name is held only by itself. */
export function holds(ranges: readonly string[], range: string): boolean {
  const spans = ranges.flatMap(spansOf);
  return ranges.includes(range) || spansOf(range).some((wanted) => leftOut(spans, wanted) === 0n);
}

function familiesLacking(most: bigint, ranges: readonly string[]): Family[] {
  const spans = [...ranges.flatMap(spansOf), ...NOT_ROUTED];
  return INTERNET.filter((wanted) => leftOut(spans, wanted) <= most).map(({ family }) => family);
}

/** The families in which the ranges add up to the whole internet, as two halves do. */
export function internetFamilies(ranges: readonly string[]): Family[] {
  return familiesLacking(0n, ranges);
}

/** To allow 1.1.1.1 to 255.255.255.255 is to allow the internet, although a few are left out. */
export function admittedFamilies(ranges: readonly string[]): Family[] {
  return familiesLacking(SLASH_8 - 1n, ranges);
}

/** Whether it holds more public addresses than a /8, which no company's own ranges do. */
export function isVast(range: string): boolean {
  // Nearly every range is narrow, and shows it without being parsed.
  if (/\/\d{2,}$/.test(range)) return false;
  return spansOf(range).some((span) =>
    span.family === 'ipv4'
      ? leftOut(NOT_ROUTED, span) > SLASH_8
      : span.last - span.first >= IPV6_SLASH_8,
  );
}

export function admitsInternet(ranges: readonly string[]): boolean {
  return admittedFamilies(ranges).length > 0;
}
