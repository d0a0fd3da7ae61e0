import type { Logger } from 'pino';
import type { Database } from './db/database.ts';
import type { Jobs } from './jobs/jobs.ts';
import type { Vault } from './vault.ts';

/** What both the API and the job thread work with. Hosts and tests pass it in. */
export interface Core {
  database: Database;
  vault: Vault;
  now: () => number;
  log: Logger;
}

export interface Services extends Core {
  jobs: Jobs;
  /** One person's computer rather than a team server: its operator may use its AWS profiles. */
  isLocal: boolean;
  allowsGuests: boolean;
  /** Needed to claim the first account. Null where no port is open. */
  setupCode: string | null;
  connectionQuota: number;
}
