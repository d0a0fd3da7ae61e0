import { dmarcRecordsAmong } from '../dmarc.ts';
import { ancestryOf } from '../dns/ancestry.ts';
import type { Dns } from '../dns/dns.ts';
import type { DomainFacts } from '../facts.ts';
import { tagsOf } from '../tag-list.ts';

const MOST_PARENTS = 7;

/** The domain's own records, or else those of its organizational domain, by RFC 9989's tree walk. */
export async function readDmarc(dns: Dns, domain: string): Promise<DomainFacts['dmarc']> {
  const read = async (at: string): Promise<DomainFacts['dmarc']> => ({
    at,
    records: dmarcRecordsAmong(await dns.lookup(`_dmarc.${at}`, 'TXT')),
  });
  let found = await read(domain);
  if (found.records.length > 0) return found;
  for (const parent of ancestryOf(domain).slice(1).slice(-MOST_PARENTS)) {
    const above = await read(parent);
    if (above.records.length === 0) continue;
    // The highest record counts, unless a lower one says that it is an organization's own.
    const psd = new Map(tagsOf(above.records[0] ?? '')).get('psd')?.toLowerCase();
    if (psd !== 'y' || found.records.length === 0) found = above;
    if (psd === 'y' || psd === 'n') break;
  }
  return found;
}
