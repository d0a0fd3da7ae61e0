import type { CompanyOwned, Flag } from './column-types.ts';

/** What the latest scan of a source showed of its people. */
interface Rosters extends CompanyOwned {
  source_id: string;
  is_listed: Flag;
  /** Its verified mail domains, as last known. */
  domains: string;
  /** Rises with each change to this row or to its accounts. */
  revision: number;
}

/** It shares its asset's id. */
interface PersonAccounts extends CompanyOwned {
  id: string;
  source_id: string;
  facts: string;
}

/** What an admin has said about an account, and whose it was, by its id. It outlives rescans. */
interface AccountChoices extends CompanyOwned {
  id: string;
  /** Its email joins it to nobody. */
  is_pinned: Flag;
  linked_to: string | null;
  /** The directory account that it was last joined to. */
  last_owner: string | null;
  is_hidden: Flag;
}

/** Derived from the tables above, so that lists only page. The numbers are sort keys. */
interface People extends CompanyOwned {
  id: string;
  name_key: string;
  search: string;
  is_hidden: Flag;
  status: number;
  last_seen: number;
  password_age: number;
  risk_score: number;
  opportunities: number;
  mfa_enabled: number;
  detail: string;
}

interface PeopleSummaries extends CompanyOwned {
  /** A digest of everything that `people` was derived from. */
  made_from: string;
  metrics: string;
}

/** A day with no row is the same as the day before it. */
interface MfaDays extends CompanyOwned {
  day: string;
  total: number;
  enabled: number;
  unknown: number;
}

export interface PeopleTables {
  rosters: Rosters;
  person_accounts: PersonAccounts;
  account_choices: AccountChoices;
  people: People;
  people_summaries: PeopleSummaries;
  mfa_days: MfaDays;
}
