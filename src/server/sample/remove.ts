import type { Company } from '../companies/create.ts';
import type { ServerDb } from '../db/database.ts';
import type { Transaction } from '../db/transaction.ts';
import { readClients } from '../providers/clients.ts';

export function sampleOf(db: ServerDb, userId: string): Promise<Company | undefined> {
  return db
    .selectFrom('memberships')
    .innerJoin('companies', 'companies.id', 'memberships.company_id')
    .selectAll('companies')
    .where('memberships.user_id', '=', userId)
    .where('companies.is_sample', '=', 1)
    .executeTakeFirst();
}

/** Its clients and rows go with it, and so does the guest, whose home it is. */
export async function deleteSample(tx: Transaction, userId: string): Promise<void> {
  const sample = await sampleOf(tx.server, userId);
  if (!sample) return;
  const ids = [sample, ...(await readClients(tx.server, sample.id))].map(({ id }) => id);
  await tx.server
    .deleteFrom('companies')
    .where('id', 'in', ids)
    .where('is_sample', '=', 1)
    .execute();
  tx.notified.add(userId);
}
