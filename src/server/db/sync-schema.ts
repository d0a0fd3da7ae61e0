/** The latest write of one kind to one company's tables. */
interface Revisions {
  company_id: string;
  /** A table's name, with ` deleted` after it for a deletion. */
  change: string;
  /** Random, because a counter would repeat itself after a backup is restored. */
  stamp: string;
}

export interface SyncServerTables {
  revisions: Revisions;
}
