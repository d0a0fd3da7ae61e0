import { readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { tempFolder } from '../../../tests/support/temp-folder.ts';
import {
  desktopVaultKey,
  LostKeyError,
  openSecrets,
  replaceKey,
  type SecretsHost,
} from './open-secrets.ts';
import type { Encryption, Keychain } from './stores.ts';

function memoryKeychain() {
  const entries = new Map<string, string>();
  const keychain: Keychain = {
    getPassword: async (_, account) => entries.get(account) ?? null,
    setPassword: async (_, account, secret) => void entries.set(account, secret),
    deletePassword: async (_, account) => entries.delete(account),
  };
  return { entries, keychain };
}

const encryptionMarked = (prefix: string): Encryption => ({
  encryptStringAsync: async (text) =>
    Buffer.concat([Buffer.from(prefix), Buffer.from(text).reverse()]),
  decryptStringAsync: async (data) => ({
    result: data.subarray(3).reverse().toString(),
    shouldReEncrypt: false,
  }),
});

const host = (overrides: Partial<SecretsHost> = {}): SecretsHost => ({
  dataDir: tempFolder(),
  platform: 'linux',
  loadKeychain: () => {
    throw new Error('no keytar');
  },
  encryption: encryptionMarked('v10'),
  ...overrides,
});

const base64 = (key: Uint8Array) => Buffer.from(key).toString('base64');

beforeEach(() => void vi.spyOn(console, 'error').mockReturnValue());

test('keeps the key in the keychain, under a name that follows its folder', async () => {
  const { entries, keychain } = memoryKeychain();
  const first = host({ loadKeychain: () => keychain });
  const { vaultKey } = await openSecrets(first);
  expect(vaultKey).toHaveLength(32);
  expect([...entries.values()]).toEqual([base64(vaultKey)]);
  expect(readdirSync(first.dataDir)).toEqual(['secrets.json']);

  const other = await openSecrets(host({ loadKeychain: () => keychain }));
  expect(other.vaultKey).not.toEqual(vaultKey);

  const moved = join(tempFolder(), 'moved');
  renameSync(first.dataDir, moved);
  expect((await openSecrets({ ...first, dataDir: moved })).vaultKey).toEqual(vaultKey);
});

test.each([
  ['linux', 'v11', 'vault.key.encrypted'],
  ['darwin', 'v10', 'vault.key.encrypted'],
  ['linux', 'v10', 'vault.key'],
])('with no keychain, on %s, encryption marked %s gives %s', async (platform, prefix, file) => {
  const withoutKeychain = host({ platform, encryption: encryptionMarked(prefix) });
  const { vaultKey } = await openSecrets(withoutKeychain);
  expect(readdirSync(withoutKeychain.dataDir).sort()).toEqual(['secrets.json', file]);
  expect((await openSecrets(withoutKeychain)).vaultKey).toEqual(vaultKey);
});

test.skipIf(process.platform === 'win32')('a key file is for its owner alone', async () => {
  const plain = host();
  await openSecrets(plain);
  expect(statSync(join(plain.dataDir, 'vault.key')).mode & 0o777).toBe(0o600);
});

test.each([
  ['finds nothing', async () => null],
  ['refuses', () => Promise.reject(new Error('locked'))],
])('makes no new key while a locked keychain %s', async (_, getPassword) => {
  const { entries, keychain } = memoryKeychain();
  const unlocked = host({ loadKeychain: () => keychain });
  const { vaultKey } = await openSecrets(unlocked);

  const setPassword = () =>
    Promise.reject(new Error('Cannot create an item in a locked collection'));
  const locked = { ...unlocked, loadKeychain: () => ({ ...keychain, getPassword, setPassword }) };
  await expect(openSecrets(locked)).rejects.toThrow('Unlock your keychain');
  expect([...entries.values()]).toEqual([base64(vaultKey)]);
  expect((await openSecrets(unlocked)).vaultKey).toEqual(vaultKey);
});

test('uses the key file of a server that had the folder first', async () => {
  const key = base64(new Uint8Array(32).fill(7));
  const { entries, keychain } = memoryKeychain();
  const dataDir = tempFolder({ 'vault.key': key });
  const { vaultKey, store } = await openSecrets(host({ dataDir, loadKeychain: () => keychain }));
  await store.write('session.token', 'token');
  expect(base64(vaultKey)).toBe(key);
  expect([...entries.values()]).toEqual(['token']);
});

test("gives a server the desktop's key, and makes none of its own", async () => {
  const { keychain } = memoryKeychain();
  const shared = host({ loadKeychain: () => keychain });
  expect(await desktopVaultKey(shared)).toBeUndefined();
  const { vaultKey } = await openSecrets(shared);
  expect(await desktopVaultKey(shared)).toEqual(vaultKey);
});

test.each([
  ['vault.key', 'not 32 bytes'],
  ['secrets.json', 'secrets.json is damaged'],
])('names a damaged %s and leaves it alone', async (file, message) => {
  const dataDir = tempFolder({ [file]: 'damaged' });
  await expect(openSecrets(host({ dataDir }))).rejects.toThrow(message);
  expect(readFileSync(join(dataDir, file), 'utf8')).toBe('damaged');
});

test('a keychain that refuses to give the key has not lost it', async () => {
  const { keychain } = memoryKeychain();
  const first = host({ loadKeychain: () => keychain });
  await openSecrets(first);
  const getPassword: Keychain['getPassword'] = (service, account) =>
    account.startsWith('vault.key')
      ? Promise.reject(new Error('User canceled the operation.'))
      : keychain.getPassword(service, account);
  const refusing = { ...first, loadKeychain: () => ({ ...keychain, getPassword }) };
  await expect(openSecrets(refusing)).rejects.toThrow('Unlock your keychain');
});

test('a new key leaves the entry of a keychain that is only absent', async () => {
  const { entries, keychain } = memoryKeychain();
  const first = host({ loadKeychain: () => keychain });
  const { vaultKey } = await openSecrets(first);
  const loadKeychain = () => {
    throw new Error("Cannot find module 'keytar'");
  };
  await expect(openSecrets({ ...first, loadKeychain })).rejects.toThrow(LostKeyError);

  const replaced = await replaceKey({ ...first, loadKeychain });
  expect(replaced.kind).toBe('file');
  expect(replaced.vaultKey).not.toEqual(vaultKey);
  expect((await openSecrets(first)).vaultKey).toEqual(replaced.vaultKey);
  expect([...entries.values()]).toEqual([base64(vaultKey)]);
});

test.each([
  ['Decryption is temporarily unavailable.', false],
  ['Error while decrypting the ciphertext.', true],
])('an encrypted key file that gives "%s" is lost: %s', async (message, isLost) => {
  const encryption = encryptionMarked('v11');
  const first = host({ encryption });
  await openSecrets(first);
  const sealed = Buffer.from(
    readFileSync(join(first.dataDir, 'vault.key.encrypted'), 'utf8'),
    'base64',
  );
  const decryptStringAsync = (data: Buffer) =>
    data.equals(sealed) ? Promise.reject(new Error(message)) : encryption.decryptStringAsync(data);
  const error = await openSecrets({
    ...first,
    encryption: { ...encryption, decryptStringAsync },
  }).catch((cause) => cause);
  expect(error).toBeInstanceOf(Error);
  expect(error instanceof LostKeyError).toBe(isLost);
});
