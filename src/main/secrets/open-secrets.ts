import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { SECRET_STORES } from '../../shared/desktop-commands.ts';
import { errorMessage } from '../../shared/error-message.ts';
import {
  encryptedFileStore,
  fileStore,
  keychainStore,
  setAside,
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
  kind: Choice['store'];
  store: SecretStore;
  vaultKey: Uint8Array;
}

/** The key is gone or damaged, as opposed to locked away. */
export class LostKeyError extends Error {
  readonly problem: string;

  constructor(reason: string) {
    const problem = `The key that protects your saved credentials cannot be found: ${reason}.`;
    super(`${problem} Restore it, or open the desktop app, which offers to use a new key.`);
    this.problem = problem;
  }
}

const VAULT_KEY = 'vault.key';
const KEY_BYTES = 32;
const CHOICE_FILE = 'secrets.json';

/** How keytar, libsecret and D-Bus say that there is no keychain at all, locked or not. */
const NO_KEYCHAIN =
  /cannot find module|cannot open shared object|was not provided by any|cannot autolaunch|could not connect/i;

/** Says where this folder's secrets are. The id, unlike a path, survives moving the folder. */
const choiceSchema = z.object({ store: z.enum(SECRET_STORES), id: z.string() });
type Choice = z.infer<typeof choiceSchema>;

/**
 * A data folder takes the best store that works on its first start, and keeps to it. So a keychain
 * that is locked later is an error to retry, and never a reason to make a new key.
 */
export async function openSecrets(host: SecretsHost): Promise<Secrets> {
  const choice = (await readChoice(host.dataDir)) ?? (await chooseStore(host));
  const vaultKey = await readVaultKey(choice, host);
  return { kind: choice.store, store: storeFor(choice, host), vaultKey };
}

/** After a `LostKeyError`, and only if the user agrees. Nothing of the old key is overwritten. */
export async function replaceKey(host: SecretsHost): Promise<Secrets> {
  // A new keychain entry has a new id. Without the choice, the rest is a first start.
  await setAside(host.dataDir, [VAULT_KEY, `${VAULT_KEY}.encrypted`, CHOICE_FILE]);
  return openSecrets(host);
}

/** For a server without a window on the same folder. Undefined unless the desktop app has a key. */
export async function desktopVaultKey(host: SecretsHost): Promise<Uint8Array | undefined> {
  const choice = await readChoice(host.dataDir);
  return choice ? readVaultKey(choice, host) : undefined;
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
  } catch {
    throw new LostKeyError(`${join(dataDir, CHOICE_FILE)} is damaged`);
  }
}

async function chooseStore(host: SecretsHost): Promise<Choice> {
  const files = fileStore(host.dataDir);
  const id = randomBytes(8).toString('hex');
  for (const kind of SECRET_STORES) {
    const choice = { store: kind, id };
    const store = storeFor(choice, host);
    const fault = await faultOf(store);
    if (fault !== null) {
      console.error(`Secrets cannot be kept in the ${kind} store: ${fault}`);
      continue;
    }
    // A server without a window may have been here first, and its key has sealed secrets already.
    if ((await files.read(VAULT_KEY)) === null) {
      await store.write(VAULT_KEY, randomBytes(KEY_BYTES).toString('base64'));
    }
    await files.write(CHOICE_FILE, JSON.stringify(choice));
    return choice;
  }
  throw new Error(`Nothing can be saved in ${host.dataDir}. Check its permissions and free space.`);
}

/** Null if the store can keep a secret now. */
async function faultOf(store: SecretStore): Promise<string | null> {
  const probe = randomBytes(8).toString('hex');
  try {
    await store.write('probe', probe);
    const readBack = await store.read('probe');
    await store.remove('probe');
    return readBack === probe ? null : 'it gives back nothing';
  } catch (error) {
    return errorMessage(error);
  }
}

async function readVaultKey(choice: Choice, host: SecretsHost): Promise<Uint8Array> {
  const store = storeFor(choice, host);
  const text =
    (await fileStore(host.dataDir).read(VAULT_KEY)) ??
    (await store.read(VAULT_KEY).catch(() => null)) ??
    (await lookAgain(choice, store));
  const key = Buffer.from(text.trim(), 'base64');
  if (key.length !== KEY_BYTES) throw new LostKeyError(`it is not ${KEY_BYTES} bytes in base64`);
  return new Uint8Array(key);
}

/** A locked keychain and an emptied one both find nothing, but only the second can be written to. */
async function lookAgain({ store: kind }: Choice, store: SecretStore): Promise<string> {
  const fault = await faultOf(store);
  if (fault !== null && kind === 'keychain' && NO_KEYCHAIN.test(fault)) {
    throw new LostKeyError('it was in the system keychain, and there is none running');
  }
  if (fault !== null) throw locked(fault);
  // Writing may have made the system ask for the keychain's password.
  const text = await store.read(VAULT_KEY).catch((error: unknown) => {
    // A keychain that refuses still has the key. A file may have been sealed by an earlier one.
    const mayPass = kind !== 'encrypted-file' || /temporarily/i.test(errorMessage(error));
    throw mayPass ? locked(errorMessage(error)) : new LostKeyError('it no longer decrypts');
  });
  if (text !== null) return text;
  throw new LostKeyError(kind === 'keychain' ? 'it is not in the keychain' : 'its file is gone');
}

function locked(reason: string): Error {
  return new Error(
    `The key that protects your saved credentials cannot be read (${reason}). ` +
      'Unlock your keychain and try again.',
  );
}
