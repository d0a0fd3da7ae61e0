import type { Logger } from 'pino';
import type { Door } from './colleagues/door.ts';
import type { Endpoints, Links, Plans, SsoSettings } from './config.ts';
import type { Database } from './db/database.ts';
import type { Jobs } from './jobs/jobs.ts';
import type { Mailer } from './mail/mailer.ts';
import type { InboxSignal } from './notifications/inbox-signal.ts';
import type { Loopbacks } from './oauth/loopback.ts';
import type { Outbound } from './outbound.ts';
import type { Vault } from './vault.ts';

/** What both the API and the job thread work with. Hosts and tests pass it in. */
export interface Core {
  database: Database;
  vault: Vault;
  now: () => number;
  log: Logger;
  /** The first is the default. */
  plans: Plans;
  endpoints: Endpoints;
  /** Where links in mail lead. Null where no port is open. */
  baseUrl: () => string | null;
  mailer: Mailer;
  outbound: Outbound;
  /** One person's computer rather than a team server: its operator may use its AWS profiles. */
  isLocal: boolean;
  scansAtOnce: number;
  /** How long a job stays with a runner that has gone silent. */
  leaseMs: number;
  /** Call after committing a change to these users' notifications. */
  announce: (userIds: readonly string[]) => void;
}

export interface Services extends Core {
  jobs: Jobs;
  allowsGuests: boolean;
  allowsSignUp: boolean;
  sso?: SsoSettings;
  /** Needed to claim the first account. Null where no port is open. */
  setupCode: string | null;
  /** People on other computers can reach it. */
  isShared: boolean;
  /** Like `baseUrl`, but never the colleagues' address. */
  ownUrl: () => string | null;
  colleagues: Door;
  dataDir: string;
  inbox: InboxSignal;
  links: Links;
  loopbacks: Loopbacks;
}
