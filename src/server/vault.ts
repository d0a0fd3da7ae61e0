import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

/**
 * Encrypts provider credentials. `owner` binds a secret to its row, so it opens nowhere else.
 * For a stored secret it must be a value in that row, which is how a backup seals it anew.
 */
export interface Vault {
  seal: (secret: string, owner: string) => string;
  /** Null when the key is not the one that sealed it. */
  open: (sealed: string, owner: string) => string | null;
}

const FORMAT = 'v1';

export function createVault(key: Uint8Array): Vault {
  return {
    seal(secret, owner) {
      const iv = randomBytes(12);
      const cipher = createCipheriv('aes-256-gcm', key, iv).setAAD(Buffer.from(owner));
      const data = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
      const parts = [iv, cipher.getAuthTag(), data].map((part) => part.toString('base64url'));
      return [FORMAT, ...parts].join('.');
    },
    open(sealed, owner) {
      const [format, ...parts] = sealed.split('.');
      const [iv, tag, data] = parts.map((part) => Buffer.from(part, 'base64url'));
      if (format !== FORMAT || !iv || !tag || !data) return null;
      try {
        const decipher = createDecipheriv('aes-256-gcm', key, iv, { authTagLength: 16 });
        decipher.setAAD(Buffer.from(owner)).setAuthTag(tag);
        return Buffer.concat([decipher.update(data), decipher.final()]).toString('utf8');
      } catch {
        // A wrong key and altered data look alike, and have the same cure: reconnect.
        return null;
      }
    },
  };
}
