import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const KEY_BYTES = 32;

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
