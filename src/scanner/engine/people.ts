/** Someone's account on one platform. Null always means that the fact could not be read. */
export interface PersonAccount {
  /** Of its asset. */
  externalId: string;
  name: string;
  /** The primary address first, then aliases. Only addresses that are this person's own. */
  emails: string[];
  isActive: boolean | null;
  /** From outside the company, and marked so by the platform. */
  isGuest: boolean;
  /** In the platform's words: Admin, User, Member, Guest, IAM User. */
  label: string;
  isAdmin: boolean | null;
  /** `none` where there is no sign-in for MFA to protect, as for a user with only access keys. */
  hasMfa: boolean | 'none' | null;
  /** `none` where the platform keeps no such date. */
  lastSeenAt: number | 'never' | 'none' | null;
  /** `none` where there is no password, or the platform keeps no such date. */
  passwordSetAt: number | 'none' | null;
  /** Access keys, which work from a command line. */
  hasKeys: boolean | null;
}

/** What a scan shows of a company's people, from the facts that this scan could read. */
export interface Roster {
  /** Null when they could not be listed. Bots and service accounts are left out. */
  accounts: PersonAccount[] | null;
  /** A suite's verified mail domains, in lower case. Null when they could not be listed. */
  domains?: string[] | null;
}
