import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const PRIVATE_RANGES = ['private', 'loopback', 'carrierGradeNat', 'uniqueLocal'];

/** The clouds' metadata services that lie outside the link-local ranges. */
const METADATA = [
  '100.100.100.200/32',
  '168.63.129.16/32',
  'fd00:ec2::/32',
  'fd00:c1::/32',
  'fd00:42::42/128',
  'fd20:ce::254/128',
].map((range) => ipaddr.parseCIDR(range));

/**
 * Forbidden are link-local, metadata and reserved addresses, the IPv6 forms that carry an IPv4
 * address inside them, and whatever is not plainly an address.
 */
export function classOfAddress(address: string): 'public' | 'private' | 'forbidden' {
  if (isIP(address) === 0 || !ipaddr.isValid(address)) return 'forbidden';
  const parsed = ipaddr.parse(address);
  if (METADATA.some((range) => range[0].kind() === parsed.kind() && parsed.match(range))) {
    return 'forbidden';
  }
  if (PRIVATE_RANGES.includes(parsed.range())) return 'private';
  const isGlobal = parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6);
  return parsed.range() === 'unicast' && isGlobal ? 'public' : 'forbidden';
}

/** Whether an address that a stranger's DNS gave may be connected to. */
export function isPublicAddress(address: string): boolean {
  return classOfAddress(address) === 'public';
}
