import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { errorMessage } from '../../shared/error-message.ts';
import {
  encryptedFileStore,
  fileStore,
  keychainStore,
  type Encryption,
  type Keychain,
  type SecretStore,
} from './stores.ts';

export interface SecretsHost {
  dataDir: string;
  platform: string;
  loadKeychain: () => Keychain;
  encryption: Encryption;
}

export interface Secrets {
  store: SecretStore;
  vaultKey: Uint8Array;
}

const VAULT_KEY = 'vault.key';
const KEY_BYTES = 32;
const CHOICE_FILE = 'secrets.json';
const STORE_KINDS = ['keychain', 'encrypted-file', 'file'] as const;

/** Says where this folder's secrets are. The id, unlike a path, survives moving the folder. */
const choiceSchema = z.object({ store: z.enum(STORE_KINDS), id: z.string() });
type Choice = z.infer<typeof choiceSchema>;

/**
 * A data folder takes the best store that works on its first start, and keeps to it. So a keychain
 * that is locked later is an error to retry, and never a reason to make a new key.
 */
export async function openSecrets(host: SecretsHost): Promise<Secrets> {
  const choice = (await readChoice(host.dataDir)) ?? (await chooseStore(host));
  const store = storeFor(choice, host);
  return { store, vaultKey: await readVaultKey(host.dataDir, store) };
}

/** For a server without a window on the same folder. Undefined unless the desktop app has a key. */
export async function desktopVaultKey(host: SecretsHost): Promise<Uint8Array | undefined> {
  const choice = await readChoice(host.dataDir);
  return choice ? readVaultKey(host.dataDir, storeFor(choice, host)) : undefined;
}

function storeFor({ store, id }: Choice, host: SecretsHost): SecretStore {
  switch (store) {
    case 'keychain':
      return keychainStore(host.loadKeychain, id);
    case 'encrypted-file':
      return encryptedFileStore(host.dataDir, host.encryption, host.platform);
    case 'file':
      return fileStore(host.dataDir);
  }
}

async function readChoice(dataDir: string): Promise<Choice | null> {
  const text = await fileStore(dataDir).read(CHOICE_FILE);
  if (text === null) return null;
  try {
    return choiceSchema.parse(JSON.parse(text));
  } catch (cause) {
    throw new Error(`${join(dataDir, CHOICE_FILE)} is damaged. Restore it from a backup.`, {
      cause,
    });
  }
}

async function chooseStore(host: SecretsHost): Promise<Choice> {
  const files = fileStore(host.dataDir);
  const id = randomBytes(8).toString('hex');
  for (const kind of STORE_KINDS) {
    const choice = { store: kind, id };
    const store = storeFor(choice, host);
    if (!(await isWorking(kind, store))) continue;
    // A server without a window may have been here first, and its key has sealed secrets already.
    if ((await files.read(VAULT_KEY)) === null) {
      await store.write(VAULT_KEY, randomBytes(KEY_BYTES).toString('base64'));
    }
    await files.write(CHOICE_FILE, JSON.stringify(choice));
    return choice;
  }
  throw new Error(`Nothing can be saved in ${host.dataDir}. Check its permissions and free space.`);
}

async function isWorking(kind: Choice['store'], store: SecretStore): Promise<boolean> {
  const probe = randomBytes(8).toString('hex');
  try {
    await store.write('probe', probe);
    const readBack = await store.read('probe');
    await store.remove('probe');
    return readBack === probe;
  } catch (error) {
    console.error(`Secrets cannot be kept in the ${kind} store: ${errorMessage(error)}`);
    return false;
  }
}

async function readVaultKey(dataDir: string, store: SecretStore): Promise<Uint8Array> {
  try {
    const text = (await fileStore(dataDir).read(VAULT_KEY)) ?? (await store.read(VAULT_KEY));
    if (text === null) throw new Error('it was not found');
    const key = Buffer.from(text.trim(), 'base64');
    if (key.length !== KEY_BYTES) throw new Error(`it is not ${KEY_BYTES} bytes in base64`);
    return new Uint8Array(key);
  } catch (cause) {
    throw new Error(
      `The key that protects your saved credentials cannot be read (${errorMessage(cause)}). ` +
        'Unlock your keychain and try again. If the key is lost for good, delete ' +
        `${join(dataDir, CHOICE_FILE)} and connect your accounts again.`,
      { cause },
    );
  }
}
