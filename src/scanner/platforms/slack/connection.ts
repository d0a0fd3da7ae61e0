import type { TokenConnection } from '../../engine/token-api.ts';

export interface SlackConnection extends TokenConnection {
  /** In lower case. By default the domains that the workspace lets people join from. */
  companyDomains?: readonly string[];
  /** The id of Parapet's own Slack app, so that the scopes it asked for are not reported. */
  ownAppId?: string;
  /** From the connected Google and Microsoft directories, in lower case. */
  directory?: { departedEmails: readonly string[] };
}

/** User scopes. */
export const SLACK_SCOPES: readonly { name: string; why: string; isOptional?: true }[] = [
  { name: 'users:read', why: 'Lists the members, their roles, and who has two-factor sign-in.' },
  {
    name: 'users:read.email',
    why: 'Shows each member’s address, to find outsiders and people who have left.',
  },
  {
    name: 'team:read',
    why: 'Reads the workspace’s email domains, and whether it uses single sign-on.',
  },
  {
    name: 'admin',
    why: 'Reads the access and app logs, to find idle members and risky apps. This scope is not read-only, although Parapet only reads with it.',
    isOptional: true,
  },
];
