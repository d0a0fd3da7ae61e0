import { existsSync } from 'node:fs';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface SecretStore {
  /** Null when there is none. A locked keychain may answer so too. */
  read: (name: string) => Promise<string | null>;
  write: (name: string, secret: string) => Promise<void>;
  remove: (name: string) => Promise<void>;
}

/** The part of keytar that is used. Its own types are absent wherever it failed to install. */
export interface Keychain {
  getPassword: (service: string, account: string) => Promise<string | null>;
  setPassword: (service: string, account: string, password: string) => Promise<void>;
  deletePassword: (service: string, account: string) => Promise<boolean>;
}

/** The part of Electron's `safeStorage` that is used. */
export interface Encryption {
  encryptStringAsync: (text: string) => Promise<Buffer>;
  decryptStringAsync: (encrypted: Buffer) => Promise<{ result: string; shouldReEncrypt: boolean }>;
}

const SERVICE = 'Parapet';

export function keychainStore(load: () => Keychain, folderId: string): SecretStore {
  const account = (name: string): string => `${name} (${folderId})`;
  return {
    read: async (name) => load().getPassword(SERVICE, account(name)),
    write: async (name, secret) => load().setPassword(SERVICE, account(name), secret),
    async remove(name) {
      await load().deletePassword(SERVICE, account(name));
    },
  };
}

export function encryptedFileStore(
  dataDir: string,
  encryption: Encryption,
  platform: string,
): SecretStore {
  const files = fileStore(dataDir);
  const fileName = (name: string): string => `${name}.encrypted`;

  async function write(name: string, secret: string): Promise<void> {
    const encrypted = await encryption.encryptStringAsync(secret);
    // With no keyring, Chromium on Linux "encrypts" with a published key and marks it so.
    if (platform === 'linux' && encrypted.toString('latin1', 0, 3) === 'v10') {
      throw new Error('This desktop has no keyring to encrypt with.');
    }
    await files.write(fileName(name), encrypted.toString('base64'));
  }

  return {
    async read(name) {
      const stored = await files.read(fileName(name));
      if (stored === null) return null;
      const decrypted = await encryption.decryptStringAsync(Buffer.from(stored, 'base64'));
      if (decrypted.shouldReEncrypt) await write(name, decrypted.result);
      return decrypted.result;
    },
    write,
    remove: (name) => files.remove(fileName(name)),
  };
}

/** Files that only their owner can read, replaced whole or not at all. */
export function fileStore(dataDir: string): SecretStore {
  return {
    async read(name) {
      const file = join(dataDir, name);
      return existsSync(file) ? readFile(file, 'utf8') : null;
    },
    async write(name, secret) {
      const draft = join(dataDir, `${name}.${process.pid}`);
      await writeFile(draft, secret, { mode: 0o600, flush: true });
      await rename(draft, join(dataDir, name));
    },
    remove: (name) => rm(join(dataDir, name), { force: true }),
  };
}

/** Renames those of the files that exist, in order, in case they are wanted again. */
export async function setAside(dataDir: string, names: readonly string[]): Promise<void> {
  const suffix = `.lost-${Date.now()}`;
  for (const file of names.map((name) => join(dataDir, name))) {
    if (existsSync(file)) await rename(file, file + suffix);
  }
}
