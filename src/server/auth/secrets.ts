import { hash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';

/** Without I, L, O and U, which people misread. */
const READABLE = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

/** 120 random bits that a person can type. */
export function newReadableCode(): string {
  const group = (): string =>
    Array.from({ length: 6 }, () => READABLE[randomInt(READABLE.length)]).join('');
  return Array.from({ length: 4 }, group).join('-');
}

/** Enough for secrets that are random and long; passwords need scrypt. */
export function digest(secret: string): string {
  return hash('sha256', secret);
}

/** The same however the code was typed: in any case, with any spacing, O for 0 or l for 1. */
export function readableDigest(code: string): string {
  return digest(
    code
      .toUpperCase()
      .replace(/[^0-9A-Z]/g, '')
      .replaceAll('O', '0')
      .replace(/[IL]/g, '1'),
  );
}

export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(expected)));
}
