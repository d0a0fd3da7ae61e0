import { generateKeyPairSync } from 'node:crypto';

/**
 * Records by zone, each as `NAME TYPE DATA` with `@` for the zone and TXT data unquoted:
 * `'_dmarc TXT v=DMARC1; p=reject'`. Every lookup in a zone given as `SERVFAIL` fails.
 */
export type Zones = Record<string, string[] | 'SERVFAIL'>;

export const DS_RECORD = `@ DS 2371 13 2 ${'ab'.repeat(32)}`;

export function dkimKey(modulusLength: number, type: 'spki' | 'pkcs1' = 'spki') {
  const { publicKey } = generateKeyPairSync('rsa', { modulusLength });
  return publicKey.export({ format: 'der', type }).toString('base64');
}

/** Fails only dns-mta-sts, for want of a record, and so fetches nothing. */
export function usualZone(domain: string): string[] {
  const key = `v=DKIM1; k=rsa; p=${dkimKey(1024)}`;
  return [
    '@ MX 10 mail',
    'mail A 192.0.2.25',
    '@ TXT v=spf1 mx -all',
    `_dmarc TXT v=DMARC1; p=reject; rua=mailto:dmarc@${domain}`,
    `google._domainkey TXT ${key}`,
    `selector1._domainkey TXT ${key}`,
    DS_RECORD,
  ];
}

function zoneLine(record: string) {
  const [, name, type, data] = /^(\S+) (\S+) (.*)$/s.exec(record)!;
  if (type !== 'TXT') return record;
  const escape = (piece: string) =>
    piece.replaceAll(/["\\]|[^ -~]/g, (each) => `\\${`${each.charCodeAt(0)}`.padStart(3, '0')}`);
  const pieces = data!.match(/.{1,255}/gs) ?? [''];
  return `${name} TXT ${pieces.map((piece) => `"${escape(piece)}"`).join(' ')}`;
}

/** Zone files by name, under a root that delegates to them and knows no other name. */
export function zoneFiles(zones: Zones): Map<string, string | undefined> {
  const names = Object.keys(zones);
  const lines = new Map(
    ['.', ...names].map((name) => [
      name,
      ['$TTL 60', '@ SOA ns.invalid. admin.invalid. 1 60 60 60 60', '@ NS ns.invalid.'],
    ]),
  );
  for (const [name, records] of Object.entries(zones)) {
    const above = names.filter((other) => name.endsWith(`.${other}`));
    const parent = lines.get(above.sort((a, b) => b.length - a.length)[0] ?? '.')!;
    parent.push(`${name}. NS ns.invalid.`);
    for (const record of records === 'SERVFAIL' ? [] : records) {
      if (record.startsWith('@ DS ')) parent.push(record.replace('@', `${name}.`));
      else lines.get(name)!.push(zoneLine(record));
    }
  }
  return new Map(
    [...lines].map(([name, own]) => [
      name,
      zones[name] === 'SERVFAIL' ? undefined : `${own.join('\n')}\n`,
    ]),
  );
}
