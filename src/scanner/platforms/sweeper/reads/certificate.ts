import { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { getCACertificates } from 'node:tls';
import { sortedSet } from '../../../engine/order.ts';
import { quoted } from '../../email-dns/quoted.ts';
import type { Certificate } from '../facts.ts';
import type { Handshake } from '../net/site.ts';

const LEAST_RSA_BITS = 2048;
const DATE_FAULTS = ['CERT_HAS_EXPIRED', 'CERT_NOT_YET_VALID'];
const NO_AUTHORITY = 'its chain is incomplete, or leads to no trusted authority';

const FAULTS: Record<string, string> = {
  DEPTH_ZERO_SELF_SIGNED_CERT: 'it is self-signed',
  SELF_SIGNED_CERT_IN_CHAIN: 'its authority is not a trusted one',
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: NO_AUTHORITY,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: NO_AUTHORITY,
  UNABLE_TO_GET_ISSUER_CERT: NO_AUTHORITY,
};

const WEAK_SIGNATURES: Record<string, string> = {
  '1.2.840.113549.1.1.4': 'MD5',
  '1.2.840.113549.1.1.5': 'SHA-1',
  '1.3.14.3.2.29': 'SHA-1',
  '1.2.840.10045.4.1': 'SHA-1',
  '1.2.840.10040.4.3': 'SHA-1',
};

function isRoot(certificate: X509Certificate): boolean {
  return certificate.subject === certificate.issuer;
}

function leadsToAuthority({ chain }: Handshake, ca: string | undefined): boolean {
  const trusted = (ca ?? getCACertificates('default').join('')).replaceAll(/\s/g, '');
  const top = chain.findIndex(({ raw }) => trusted.includes(`-${raw.toString('base64')}-`));
  return (
    top >= 0 &&
    chain.slice(0, top).every((link, index) => {
      const issuer = chain[index + 1];
      return issuer?.ca && link.verify(issuer.publicKey);
    })
  );
}

function chainFault(handshake: Handshake, ca: string | undefined): string | undefined {
  const { chain, fault } = handshake;
  if (fault === null) return undefined;
  if (!DATE_FAULTS.includes(fault)) return FAULTS[fault] ?? `its chain is invalid (${fault})`;
  // The library names one fault only, and a wrong date hides the others.
  if (!leadsToAuthority(handshake, ca)) {
    return isRoot(chain[0]) ? FAULTS.DEPTH_ZERO_SELF_SIGNED_CERT : NO_AUTHORITY;
  }
  const now = new Date();
  const isLapsed = (link: X509Certificate): boolean =>
    link.validToDate < now || link.validFromDate > now;
  return chain.slice(1).some(isLapsed) ? 'a certificate above it is out of date' : undefined;
}

function nameFault(own: X509Certificate, host: string): string | undefined {
  const strictly = { subject: 'never', partialWildcards: false } as const;
  if (isIP(host) ? own.checkIP(host) : own.checkHost(host, strictly)) return undefined;
  const names = own.subjectAltName?.replaceAll(/DNS:|IP Address:/g, '');
  return names ? `it is for ${quoted(names)}, not ${host}` : 'it has no subject alternative name';
}

function weaknessesOf(link: X509Certificate, index: number): string[] {
  const whose = index === 0 ? 'The site’s certificate' : 'A certificate above the site’s';
  const { asymmetricKeyType: type, asymmetricKeyDetails: details } = link.publicKey;
  const bits = type?.startsWith('rsa') ? (details?.modulusLength ?? 0) : Infinity;
  // Nothing relies on an authority's signature on its own certificate.
  const hash = index > 0 && isRoot(link) ? undefined : WEAK_SIGNATURES[link.signatureAlgorithmOid];
  return [
    bits < LEAST_RSA_BITS ? `${whose} has a ${bits}-bit RSA key.` : [],
    hash ? `${whose} is signed with ${hash}.` : [],
  ].flat();
}

export function readCertificate(
  handshake: Handshake,
  host: string,
  ca: string | undefined,
): Certificate {
  const [own] = handshake.chain;
  const issuer = own.issuer ?? '';
  return {
    issuer: (/^O=(.*)/m.exec(issuer) ?? /^CN=(.*)/m.exec(issuer))?.[1]?.slice(0, 100) ?? '',
    validFrom: own.validFromDate.toISOString(),
    validTo: own.validToDate.toISOString(),
    distrust: [chainFault(handshake, ca) ?? [], nameFault(own, host) ?? []].flat(),
    weaknesses: sortedSet(handshake.chain.flatMap(weaknessesOf)),
  };
}
