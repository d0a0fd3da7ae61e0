import { migrate } from '../db/migrate.ts';
import { openDatabase } from '../db/open.ts';
import { tenantOf } from '../db/tenant.ts';
import { queueScan } from '../jobs/queue.ts';
import { createLog } from '../log.ts';
import { readSources } from '../sources/queries.ts';

/** A scan finds that its credentials no longer open, so the account says to reconnect at once. */
export async function recheckSealedAccounts(dataDir: string): Promise<void> {
  const database = await openDatabase({ dataDir }, createLog('warn'));
  try {
    await migrate(database);
    const store = { database, now: Date.now, announce: () => undefined };
    const owners = await database.read((db) =>
      db.selectFrom('sources').select('company_id').distinct().execute(),
    );
    for (const { company_id } of owners) {
      await tenantOf(store, company_id).write(async (db, { now }) => {
        for (const source of await readSources(db)) {
          if (source.secret !== null) await queueScan(db, source, now);
        }
      });
    }
  } finally {
    await database.close();
  }
}
