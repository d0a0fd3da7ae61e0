import { mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { DAY } from '../../shared/domain/time.ts';
import { tablesOf, untyped, type AnyRow } from '../db/copy.ts';
import type { ServerDb } from '../db/database.ts';
import type { Vault } from '../vault.ts';

const PREFIX = 'staging-';
export const SEALED_COLUMNS = ['secret', 'totp_secret', 'pending'];

/** A private place for a copy of the data, beside the data. */
export async function newStagingFile(dataDir: string): Promise<AsyncDisposable & { file: string }> {
  const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });
  // Left by a process that was killed.
  for (const name of (await readdir(dataDir)).filter((each) => each.startsWith(PREFIX))) {
    const { mtimeMs } = await stat(join(dataDir, name));
    if (Date.now() - mtimeMs > DAY) await remove(join(dataDir, name));
  }
  const folder = await mkdtemp(join(dataDir, PREFIX));
  return { file: join(folder, 'copy.sqlite'), [Symbol.asyncDispose]: () => remove(folder) };
}

/** Seals every secret of an SQLite copy with another key. One that does not open is left as it is. */
export async function reseal(db: ServerDb, from: Vault, to: Vault): Promise<void> {
  for (const { name: table, columns } of await tablesOf(db)) {
    for (const { name: column } of columns.filter(({ name }) => SEALED_COLUMNS.includes(name))) {
      const { rows } = await sql<AnyRow>`
        select rowid as _place, * from ${sql.table(table)} where ${sql.ref(column)} is not null`.execute(
        db,
      );
      for (const row of rows) {
        const resealed = resealValue(String(row[column]), row, from, to);
        await untyped(db)
          .updateTable(table)
          .set({ [column]: resealed })
          .where('rowid', '=', row._place)
          .execute();
      }
    }
  }
}

function resealValue(sealed: string, row: AnyRow, from: Vault, to: Vault): string {
  for (const owner of Object.values(row).filter((value) => typeof value === 'string')) {
    const secret = from.open(sealed, owner);
    if (secret !== null) return to.seal(secret, owner);
  }
  return sealed;
}
