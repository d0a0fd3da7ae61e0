import ipaddr from 'ipaddr.js';
import { canonical, type Dns } from '../../../src/scanner/platforms/email-dns/dns/dns.ts';
import type { Sender } from '../../../src/scanner/platforms/email-dns/spf/evaluation.ts';

export interface Message {
  host: string;
  helo: string;
  mailfrom: string;
}

export function domainOf({ mailfrom, helo }: Message) {
  return (mailfrom || helo).split('@').at(-1)!;
}

/** What a scan never has: a real message's address, macros and reverse names (RFC 7208, 5.5 and 7). */
export function senderOf(message: Message, dns: Dns, pointers: (name: string) => string[]): Sender {
  const ip = ipaddr.process(message.host);
  const isV4 = ip.kind() === 'ipv4';
  const digits = isV4 ? ip.toByteArray() : Buffer.from(ip.toByteArray()).toString('hex').split('');
  const zone = isV4 ? 'in-addr' : 'ip6';
  const local = message.mailfrom.split('@').slice(0, -1).join('@') || 'postmaster';
  const isIn = (networks: string[], prefix: number) =>
    networks.some((network) => ip.match(ipaddr.parse(network) as never, prefix));

  async function confirmedNames() {
    const names = pointers(`${digits.toReversed().join('.')}.${zone}.arpa`).slice(0, 10);
    const confirmed = [];
    for (const name of names) {
      const addresses = await dns.lookup(name, isV4 ? 'A' : 'AAAA').catch(() => []);
      if (isIn(addresses, isV4 ? 32 : 128)) confirmed.push(canonical(name));
    }
    return confirmed;
  }

  return {
    family: isV4 ? 4 : 6,
    isWithin: async (networks, prefix) => isIn(await networks(), prefix),
    hasNameUnder: async (domain) =>
      (await confirmedNames()).some((name) => `.${name}`.endsWith(`.${domain}`)),
    async expand(domainSpec, domain) {
      const values: Record<string, string> = {
        s: `${local}@${domainOf(message)}`,
        l: local,
        o: domainOf(message),
        d: domain,
        i: digits.join('.'),
        p: (await confirmedNames())[0] ?? 'unknown',
        h: message.helo,
        v: zone,
      };
      const literals: Record<string, string> = { '%%': '%', '%_': ' ', '%-': '%20' };
      return domainSpec.replaceAll(
        /%[%_-]|%\{(\w)(\d*)(r?)([^}]*)\}/gi,
        (whole, letter, keep, reverse, delimiters) => {
          if (!letter) return literals[whole]!;
          const separator = new RegExp(`[${(delimiters || '.').replaceAll('-', '\\-')}]`);
          const parts = values[letter.toLowerCase()]!.split(separator);
          return (reverse ? parts.toReversed() : parts).slice(-Number(keep)).join('.');
        },
      );
    },
  };
}
