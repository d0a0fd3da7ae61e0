export interface DomainConnection {
  /** As `parseDomain` gives it. */
  domain: string;
  /** Added by the user, and tried beside the usual ones. */
  dkimSelectors?: readonly string[];
  /** Known to send its mail. */
  suite?: 'MS365' | 'GWS';
  /** HOST:PORT. By default the system's resolvers. */
  dnsServer?: string;
  /** For one attempt at a lookup. */
  dnsTimeoutMs?: number;
}
