import type { Kysely } from 'kysely';
import { companyScope } from './company-scope.ts';
import type { Database, ServerDb } from './database.ts';
import type { CompanyTables } from './schema.ts';

/** Sees and changes one company's rows, and no others. */
export type CompanyDb = Kysely<CompanyTables>;

export interface Tenant {
  read: <Result>(work: (db: CompanyDb) => Promise<Result>) => Promise<Result>;
  write: <Result>(work: (db: CompanyDb) => Promise<Result>) => Promise<Result>;
}

/** The one way to a company's tables. */
export function scopeTo(db: ServerDb, companyId: string): CompanyDb {
  return db.withPlugin(companyScope(companyId)) as unknown as CompanyDb;
}

export function tenantOf(database: Database, companyId: string): Tenant {
  return {
    read: (work) => database.read((db) => work(scopeTo(db, companyId))),
    write: (work) => database.write(companyId, (db) => work(scopeTo(db, companyId))),
  };
}
