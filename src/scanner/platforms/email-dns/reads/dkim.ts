import { createPublicKey } from 'node:crypto';
import { sortedSet } from '../../../engine/order.ts';
import type { DomainClient } from '../define.ts';
import type { Dns } from '../dns/dns.ts';
import type { DkimKey, DomainFacts } from '../facts.ts';
import { SUITES } from '../suites.ts';
import { tagsOf } from '../tag-list.ts';

const ED25519_BYTES = 32;

function rsaBits(key: Buffer, type: 'spki' | 'pkcs1'): number | undefined {
  try {
    const { asymmetricKeyType, asymmetricKeyDetails } = createPublicKey({
      key,
      format: 'der',
      type,
    });
    return asymmetricKeyType === 'rsa' ? asymmetricKeyDetails?.modulusLength : undefined;
  } catch {
    return undefined;
  }
}

function keyOf(selector: string, tags: Map<string, string>): DkimKey {
  const unusable = (problem: string): DkimKey => ({ selector, type: 'unusable', problem });
  const allows = (tag: string, ...wanted: string[]): boolean =>
    tags
      .get(tag)
      ?.split(':')
      .some((each) => wanted.includes(each.trim().toLowerCase())) ?? true;
  const data = (tags.get('p') ?? '').replaceAll(/\s/g, '');
  if (data === '') return unusable('is revoked');
  if (!allows('s', 'email', '*')) return unusable('is not for mail');
  if (!allows('h', 'sha256')) return unusable('does not allow SHA-256');

  const key = Buffer.from(/^[A-Za-z\d+/]+={0,2}$/.test(data) ? data : '', 'base64');
  const type = tags.get('k')?.toLowerCase() ?? 'rsa';
  if (type === 'ed25519' && key.length === ED25519_BYTES) return { selector, type };
  const bits = type === 'rsa' && (rsaBits(key, 'spki') ?? rsaBits(key, 'pkcs1'));
  return bits ? { selector, type: 'rsa', bits } : unusable('holds a damaged key');
}

async function keysAt(dns: Dns, domain: string, selector: string): Promise<DkimKey[]> {
  const name = `${selector}._domainkey.${domain}`;
  // A wildcard can answer with any other kind of TXT record.
  const records = (await dns.lookup(name, 'TXT'))
    .map((text) => new Map(tagsOf(text)))
    .filter((tags) => tags.has('p') && (tags.get('v') ?? 'DKIM1') === 'DKIM1');
  if (records.length > 0) return records.map((tags) => keyOf(selector, tags));
  const [alias] = await dns.lookup(name, 'CNAME');
  return alias?.includes('._domainkey.')
    ? [{ selector, type: 'unusable', problem: 'is an alias of a name with no key' }]
    : [];
}

/** Selectors cannot be listed, so it tries the suite's, or those of every suite, and the user's. */
export async function readDkim(client: DomainClient): Promise<DomainFacts['dkim']> {
  const { dns, domain, suite = null, dkimSelectors = [] } = client;
  const usual = (suite ? [SUITES[suite]] : Object.values(SUITES)).flatMap((each) => each.selectors);
  const tried = sortedSet([...usual, ...dkimSelectors]);
  const keys = await Promise.all(tried.map((selector) => keysAt(dns, domain, selector)));
  return { tried, keys: keys.flat(), suite, hasOwnSelectors: dkimSelectors.length > 0 };
}
