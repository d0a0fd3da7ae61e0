import type { PersonAccount } from '../../engine/people.ts';

/** What the company's directories say of an account's owner. */
export type Standing = 'active' | 'left' | 'deleted' | 'absent' | 'unread' | 'no directory';

/** An account, with what only the join across platforms can tell about it. */
export interface JoinedAccount extends Pick<
  PersonAccount,
  'isActive' | 'isGuest' | 'isAdmin' | 'hasMfa'
> {
  /** The platform's name. */
  platform: string;
  isInDirectory: boolean;
  hasEmail: boolean;
  standing: Standing;
  /** The names of the other platforms where its owner is an admin, or may be. */
  alsoAdminOn: string[];
  maybeAdminOn: string[];
}

export interface PeopleFacts {
  account: JoinedAccount;
}

export interface PeopleConnection {
  accounts: { externalId: string; resource: string; name: string; account: JoinedAccount }[];
}
