import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Encrypts provider credentials. `owner` binds a secret to its row, so it opens nowhere else.
 * For a stored secret it must be a value in that row, which is how a backup seals it anew.
 */
export interface Vault {
  seal: (secret: string, owner: string) => string;
  /** Null when the key is not the one that sealed it. */
  open: (sealed: string, owner: string) => string | null;
}

const KEY_BYTES = 32;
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

export function parseVaultKey(text: string, origin: string): Uint8Array {
  const key = Buffer.from(text.trim(), 'base64');
  if (key.length === KEY_BYTES) return key;
  throw new Error(`${origin} must hold ${KEY_BYTES} bytes in base64: openssl rand -base64 32`);
}

/** The key of a data folder that has no keychain behind it, made on first use. */
export function loadKeyFile(dataDir: string): Uint8Array {
  const file = join(dataDir, 'vault.key');
  if (!existsSync(file)) {
    // Linking a finished draft leaves no half-written key, and never replaces a rival's.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, randomBytes(KEY_BYTES).toString('base64'), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return parseVaultKey(readFileSync(file, 'utf8'), file);
}

export function vaultKeyOf({ vaultKey }: { vaultKey?: string }, dataDir: string): Uint8Array {
  return vaultKey === undefined
    ? loadKeyFile(dataDir)
    : parseVaultKey(vaultKey, 'PARAPET_VAULT_KEY');
}
