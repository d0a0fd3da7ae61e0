import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

/** `place` binds a document to where it is kept, so that it opens nowhere else. */
export interface Seal {
  close: (plain: Uint8Array, place: string) => Buffer;
  /** Null if it was altered, or sealed with another key. */
  open: (sealed: Buffer, place: string) => Buffer | null;
}

const IV_BYTES = 12;
const TAG_BYTES = 16;

export function createSeal(vaultKey: Uint8Array): Seal {
  const key = Buffer.from(hkdfSync('sha256', vaultKey, '', 'offline cache', 32));
  return {
    close(plain, place) {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv('aes-256-gcm', key, iv).setAAD(Buffer.from(place));
      return Buffer.concat([iv, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
    },
    open(sealed, place) {
      try {
        const iv = sealed.subarray(0, IV_BYTES);
        const decipher = createDecipheriv('aes-256-gcm', key, iv, { authTagLength: TAG_BYTES });
        decipher.setAAD(Buffer.from(place)).setAuthTag(sealed.subarray(-TAG_BYTES));
        const plain = decipher.update(sealed.subarray(IV_BYTES, -TAG_BYTES));
        return Buffer.concat([plain, decipher.final()]);
      } catch {
        // Both causes have the same cure: fetch it again.
        return null;
      }
    },
  };
}
