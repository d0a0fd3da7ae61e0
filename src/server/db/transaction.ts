import type { Core } from '../services.ts';
import type { ServerDb } from './database.ts';
import { stampingChanges } from './revisions.ts';

export interface Transaction {
  server: ServerDb;
  now: number;
  /** Users whose notifications it changed. Their polls wake once it has committed. */
  notified: Set<string>;
}

export type Store = Pick<Core, 'database' | 'now' | 'announce'>;

/** `companyId` is what to lock: a company's data, or with null the accounts and who may go where. */
export async function transact<Result>(
  { database, now, announce }: Store,
  companyId: string | null,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const notified = new Set<string>();
  const result = await database.write(companyId, (server) =>
    stampingChanges(server, () => work({ server, now: now(), notified })),
  );
  if (notified.size > 0) announce([...notified]);
  return result;
}
