import type { ServerDb } from '../db/database.ts';
import type { Core } from '../services.ts';
import type { Vault } from '../vault.ts';

const NAME = 'key check';

/** Whether this process has the key of those before it. The first one leaves a sealed word. */
export function hasSharedKey({
  database,
  vault,
}: Pick<Core, 'database' | 'vault'>): Promise<boolean> {
  return database.write(null, async (db) => {
    await db
      .insertInto('server_settings')
      .values({ name: NAME, value: '{}', secret: vault.seal(NAME, NAME) })
      .onConflict((conflict) => conflict.column('name').doNothing())
      .execute();
    return fitsKeyCheck(db, vault);
  });
}

/** True too where no process has left the word yet. */
export async function fitsKeyCheck(db: ServerDb, vault: Vault): Promise<boolean> {
  const row = await db
    .selectFrom('server_settings')
    .select('secret')
    .where('name', '=', NAME)
    .executeTakeFirst();
  return !row || vault.open(row.secret ?? '', NAME) !== null;
}

export const WRONG_KEY =
  "PARAPET_VAULT_KEY is not the key that this database's secrets are sealed with. Give every server and worker the same one. If it is lost, run `parapet admin forget-key`, and reconnect each account.";
