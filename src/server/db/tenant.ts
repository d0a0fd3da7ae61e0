import type { Kysely } from 'kysely';
import { companyScope } from './company-scope.ts';
import type { ServerDb } from './database.ts';
import { noticeChanges } from './revisions.ts';
import type { CompanyTables } from './schema.ts';
import { transact, type Store, type Transaction } from './transaction.ts';

/** Sees and changes one company's rows, and no others. */
export type CompanyDb = Kysely<CompanyTables>;

export interface CompanyTransaction extends Transaction {
  companyId: string;
}

export interface Tenant {
  read: <Result>(work: (db: CompanyDb) => Promise<Result>) => Promise<Result>;
  write: <Result>(
    work: (db: CompanyDb, tx: CompanyTransaction) => Promise<Result>,
  ) => Promise<Result>;
}

/** The one way to a company's tables. */
export function scopeTo(db: ServerDb, companyId: string): CompanyDb {
  return db
    .withPlugin(companyScope(companyId))
    .withPlugin(noticeChanges(db, companyId)) as unknown as CompanyDb;
}

export function tenantOf(store: Store, companyId: string): Tenant {
  return {
    read: (work) => store.database.read((db) => work(scopeTo(db, companyId))),
    write: (work) =>
      transact(store, companyId, (tx) => work(scopeTo(tx.server, companyId), { ...tx, companyId })),
  };
}

/** For work that must join a transaction which is already open. */
export function tenantWithin(tx: Transaction, companyId: string): Tenant {
  const db = scopeTo(tx.server, companyId);
  return { read: (work) => work(db), write: (work) => work(db, { ...tx, companyId }) };
}
