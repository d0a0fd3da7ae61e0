import { ancestryOf } from '../dns/ancestry.ts';
import type { Dns } from '../dns/dns.ts';
import type { DomainFacts } from '../facts.ts';

/** A name that is not a zone of its own is signed, or not, with the zone that holds it. */
export async function readDnssec(dns: Dns, domain: string): Promise<DomainFacts['dnssec']> {
  const names = ancestryOf(domain);
  for (const zone of names) {
    if ((await dns.lookup(zone, 'DS')).length > 0) return { zone, hasDs: true };
    if (zone !== names.at(-1) && (await dns.lookup(zone, 'SOA')).length > 0) {
      return { zone, hasDs: false };
    }
  }
  return { zone: names.at(-1) ?? domain, hasDs: false };
}
