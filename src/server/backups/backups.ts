import { randomBytes } from 'node:crypto';
import { hasAccounts } from '../auth/accounts.ts';
import { replaceData } from '../db/copy.ts';
import type { BareDatabase } from '../db/database.ts';
import { migrate } from '../db/migrate.ts';
import { openSqlite } from '../db/sqlite.ts';
import type { Core } from '../services.ts';
import { createVault, type Vault } from '../vault.ts';
import { KEY_BYTES, packArchive, unpackArchive } from './archive.ts';
import { newStagingFile, reseal } from './staging.ts';

export interface Data extends Pick<Core, 'database' | 'vault'> {
  dataDir: string;
}

async function withSqlite(
  file: string,
  work: (copy: BareDatabase) => Promise<void>,
): Promise<void> {
  const copy = await openSqlite(file);
  try {
    await work(copy);
  } finally {
    await copy.close();
  }
}

/** Its secrets have a key of their own, so the computer's key never leaves it. */
export async function* backupOf(
  { database, vault, dataDir }: Data,
  passphrase: string,
): AsyncGenerator<Uint8Array> {
  await using staged = await newStagingFile(dataDir);
  const key = randomBytes(KEY_BYTES);
  await database.copyTo(staged.file);
  await withSqlite(staged.file, (copy) =>
    copy.write(null, (db) => reseal(db, vault, createVault(key))),
  );
  yield* await packArchive(staged.file, key, passphrase);
}

/** Nothing is changed until the whole backup has been read and found sound. */
export async function restoreBackup(
  target: Data,
  archive: AsyncIterable<Uint8Array>,
  passphrase: string,
): Promise<void> {
  await using staged = await newStagingFile(target.dataDir);
  const key = await unpackArchive(archive, passphrase, staged.file);
  await adopt(staged.file, createVault(key), target);
}

export async function copyData(
  source: { database: BareDatabase; vault: Vault },
  target: Data,
): Promise<void> {
  await using staged = await newStagingFile(target.dataDir);
  await source.database.copyTo(staged.file);
  await adopt(staged.file, source.vault, target);
}

function adopt(file: string, sealedWith: Vault, { database, vault }: Data): Promise<void> {
  return withSqlite(file, async (copy) => {
    await migrate(copy);
    await copy.write(null, async (db) => {
      await reseal(db, sealedWith, vault);
      // Whoever ran these scans will not finish them here.
      await db.updateTable('jobs').set({ claim: null, lease_until: 0 }).execute();
    });
    if (await database.read(hasAccounts)) await database.backUp('before-restore.backup');
    await replaceData(database, copy);
  });
}
