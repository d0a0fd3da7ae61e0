import { sortedSet } from '../../engine/order.ts';
import type { Catalogue } from '../../engine/scan.ts';
import { detail, type DomainClient } from './define.ts';
import type { DomainFacts } from './facts.ts';
import { readDkim } from './reads/dkim.ts';
import { readDmarc } from './reads/dmarc.ts';
import { readDnssec } from './reads/dnssec.ts';
import { POLICY_FETCH, readMtaSts } from './reads/mta-sts.ts';
import { RULES } from './rules/all.ts';
import { readSpfCost, readSpfEnding } from './spf/audit.ts';
import { spfRecordsAmong } from './spf/record.ts';

const on = 'domain';
const SPF = { on, service: 'SPF', permission: 'DNS TXT' };

export const catalogue: Catalogue<DomainClient, DomainFacts> = {
  code: 'EMAIL_DNS',
  rules: RULES,
  reads: {
    mx: detail({
      on,
      service: 'MX',
      permission: 'DNS MX',
      read: async ({ dns, domain }) => sortedSet(await dns.lookup(domain, 'MX')),
    }),
    spf: detail({
      ...SPF,
      read: async ({ dns, domain }) => spfRecordsAmong(await dns.lookup(domain, 'TXT')),
    }),
    spfEnding: detail({ ...SPF, read: ({ dns, domain }) => readSpfEnding(dns, domain) }),
    spfCost: detail({ ...SPF, read: ({ dns, domain }) => readSpfCost(dns, domain) }),
    dmarc: detail({
      on,
      service: 'DMARC',
      permission: 'DNS TXT',
      read: ({ dns, domain }) => readDmarc(dns, domain),
    }),
    dkim: detail({ on, service: 'DKIM', permission: 'DNS TXT', read: readDkim }),
    mtaSts: detail({
      on,
      service: 'MTA-STS',
      permission: POLICY_FETCH,
      needs: ['mx'],
      read: (client, _domain, { mx }) => (mx.some(Boolean) ? readMtaSts(client) : null),
    }),
    dnssec: detail({
      on,
      service: 'DNSSEC',
      permission: 'DNS DS',
      read: ({ dns, domain }) => readDnssec(dns, domain),
    }),
  },
};
