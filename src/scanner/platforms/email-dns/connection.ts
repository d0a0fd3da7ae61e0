import type { FetchPolicy } from './policy-fetch.ts';

export type Suite = 'MS365' | 'GWS';

export interface DomainConnection {
  /** As `parseDomain` gives it. */
  domain: string;
  /** Added by the user, and tried beside the usual ones. */
  dkimSelectors?: readonly string[];
  /** Known to send its mail. */
  suite?: Suite;
  /** HOST:PORT. By default the system's resolvers. */
  dnsServer?: string;
  /** For one attempt at a lookup. */
  dnsTimeoutMs?: number;
  /** Replaces the request for the MTA-STS policy, but not the guard on its address. */
  fetchPolicy?: FetchPolicy;
}
