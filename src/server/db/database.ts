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
  /** Writes everything, as of one moment and while others write, into a new SQLite file. */
  copyTo: (file: string) => Promise<void>;
  /** Keeps such a copy in the data folder, to go back to. */
  backUp: (label: string) => Promise<void>;
  close: () => Promise<void>;
}

/** In place of a company, for a write of one statement that must not wait behind a large scan. */
export const NO_LOCK = '';

export type BareDatabase = Omit<Database, 'backUp'>;
