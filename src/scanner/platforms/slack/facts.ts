import type { Listed } from '../../engine/read.ts';

export interface Member {
  /** In lower case. Null where Slack does not show it. */
  email: string | null;
  role: 'Owner' | 'Admin' | 'Member' | 'Guest';
  isActive: boolean;
  /** `on` where Slack does not say which kind, and null where it does not say at all. */
  ownTwoFactor: 'app' | 'sms' | 'on' | 'off' | null;
}

export interface Team {
  emailDomains: string[];
  hasSso: boolean;
}

export interface SlackFacts {
  admins: string[];

  // These feed the others, and are not kept.
  members: (Listed<Member> & { fact: Member })[];
  accessLog: ReadonlyMap<string, number>;
  companyDomains: readonly string[];
  departed: ReadonlySet<string>;

  member: Member;
  /** Null for a deactivated member. */
  hasTwoFactor: boolean | null;
  lastAccess: string | null;

  app: { scopes: string[] };
}

export function isAdmin({ role }: Member): boolean {
  return role === 'Owner' || role === 'Admin';
}
