import type { Kysely } from 'kysely';
import type { ServerTables } from './server-schema.ts';

/** The tables that belong to no one company. The rest are reached through `tenantOf`. */
export type ServerDb = Kysely<ServerTables>;

export interface Database {
  dialect: 'sqlite' | 'postgres';
  /** Every query in `work` sees one snapshot. Do not start another read inside it. */
  read: <Result>(work: (db: ServerDb) => Promise<Result>) => Promise<Result>;
  /**
   * One transaction, which runs alone among the writes to that company, or with null among the
   * writes to accounts. Do nothing slow in `work`, and start no other write. After a clash it is
   * rolled back and run again, so it must change nothing outside the database.
   */
  write: <Result>(
    companyId: string | null,
    work: (db: ServerDb) => Promise<Result>,
  ) => Promise<Result>;
  /** Keeps a copy to go back to if a migration goes wrong, where the database allows it. */
  backUp?: (label: string) => Promise<void>;
  close: () => Promise<void>;
}
