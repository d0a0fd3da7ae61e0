import { ReadError } from '../../../engine/read.ts';

export type RecordType = 'A' | 'AAAA' | 'CNAME' | 'DS' | 'MX' | 'SOA' | 'TXT';

export interface Dns {
  /**
   * Each record as text: an address, a host, a key tag, or a TXT record's pieces joined. Empty
   * only where DNS says that there is none; a lookup that fails rejects with a ReadError.
   */
  lookup: (name: string, type: RecordType) => Promise<string[]>;
}

export function canonical(name: string): string {
  return name.toLowerCase().replace(/\.$/, '');
}

export function isValidName(name: string): boolean {
  return (
    Buffer.byteLength(name) <= 253 &&
    name.split('.').every((label) => label !== '' && Buffer.byteLength(label) <= 63)
  );
}

export function lookupFailure(name: string, type: RecordType, reason: string): ReadError {
  return new ReadError({
    cause: 'unreachable',
    permission: `DNS ${type}`,
    message: `The ${type} lookup of ${name} failed: ${reason}.`,
    cure: 'Scan again. If it lasts, check that name’s DNS servers, or try another resolver.',
  });
}
