import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { newPassphrase } from '../../shared/contract/backups.ts';
import { AppError } from '../app-error.ts';
import { hasAccounts } from '../auth/accounts.ts';
import { readConfig } from '../config.ts';
import { migrate } from '../db/migrate.ts';
import { openDatabase, requireData, type DatabasePlace } from '../db/open.ts';
import { openSqlite } from '../db/sqlite.ts';
import { createLog } from '../log.ts';
import { hasSharedKey, WRONG_KEY } from '../team/key-check.ts';
import { vaultKeyOf } from '../vault-key.ts';
import { createVault } from '../vault.ts';
import { backupOf, copyData, restoreBackup, type Data } from './backups.ts';

// `parapet backup`, `restore` and `move`. They work whether or not a server is running.

export interface KeyedPlace extends DatabasePlace {
  vaultKey?: Uint8Array;
}

const SQLITE_MARK = 'SQLite format 3\0';

async function openData(place: KeyedPlace): Promise<Data & AsyncDisposable> {
  const config = readConfig(process.env);
  await using opened = new AsyncDisposableStack();
  const database = opened.adopt(
    await openDatabase(place, createLog(config.logLevel)),
    ({ close }) => close(),
  );
  await migrate(database);
  const vault = createVault(place.vaultKey ?? vaultKeyOf(config, place.dataDir));
  if (place.databaseUrl && !(await hasSharedKey({ database, vault }))) throw new Error(WRONG_KEY);
  const kept = opened.move();
  return {
    database,
    vault,
    dataDir: place.dataDir,
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}

async function requireReplaceable({ database }: Data, mayReplace: boolean): Promise<void> {
  if (mayReplace || !(await database.read(hasAccounts))) return;
  throw new AppError(
    'CONFLICT',
    'There are accounts there already, and all of their data would be replaced.',
    {
      cure: 'Add --replace to go on. A copy of it is then kept in the data folder.',
    },
  );
}

export async function writeBackup(
  place: KeyedPlace,
  file: string,
  passphrase: string,
): Promise<void> {
  const problem = newPassphrase.safeParse(passphrase).error?.issues[0]?.message;
  if (problem !== undefined) throw new AppError('INVALID_INPUT', problem);
  if (existsSync(file))
    throw new AppError('CONFLICT', `${file} exists already.`, { cure: 'Give a new name.' });
  requireData(place);
  await using data = await openData(place);
  const draft = `${file}.part`;
  try {
    await pipeline(
      backupOf(data, passphrase),
      createWriteStream(draft, { mode: 0o600, flush: true }),
    );
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Also takes the plain copies that Parapet keeps before a migration or a restore. */
export async function readBackup(
  place: KeyedPlace,
  file: string,
  mayReplace: boolean,
  askPassphrase: () => Promise<string>,
): Promise<void> {
  const isPlainCopy = await isSqlite(file);
  await using data = await openData(place);
  await requireReplaceable(data, mayReplace);
  if (!isPlainCopy) return await restoreBackup(data, createReadStream(file), await askPassphrase());
  const database = await openSqlite(file);
  await copyData({ database, vault: data.vault }, data).finally(database.close);
}

export async function moveData(
  laptop: KeyedPlace,
  team: KeyedPlace,
  mayReplace: boolean,
): Promise<void> {
  await using source = await openData(laptop);
  await using target = await openData(team);
  await requireReplaceable(target, mayReplace);
  await copyData(source, target);
  await hasSharedKey(target);
}

async function isSqlite(file: string): Promise<boolean> {
  if (!existsSync(file)) throw new AppError('NOT_FOUND', `There is no file ${file}.`);
  await using handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(SQLITE_MARK.length));
  return buffer.toString('latin1') === SQLITE_MARK;
}
