import type { Platform } from './platform.ts';
import type { TokenConnection } from './token-api.ts';

export interface AccountConnection extends TokenConnection {
  /** The subscription or project to scan. */
  account: string;
}

/** A platform where one sign-in reaches several accounts, each of which is scanned alone. */
export interface MultiAccountPlatform extends Platform<AccountConnection> {
  /** Those that are not disabled or deleted, sorted by name. Rejects with a ConnectionError. */
  listAccounts: (connection: TokenConnection) => Promise<{ account: string; name: string }[]>;
}
