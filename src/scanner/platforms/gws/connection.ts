import type { TokenConnection } from '../../engine/token-api.ts';

export interface GwsConnection extends TokenConnection {
  /** Parapet's own OAuth client, so that its grant is not reported as a third-party app. */
  clientId?: string;
  /** Between requests to the Policy API. By default a second, or none with `apiUrl` on loopback. */
  policyPauseMs?: number;
}

const PREFIX = 'https://www.googleapis.com/auth/';

export const GWS_SCOPES: readonly { name: string; why: string; isOptional?: true }[] = [
  {
    name: `${PREFIX}admin.directory.customer.readonly`,
    why: 'Reads your customer id and primary domain, to tell which company this is.',
  },
  {
    name: `${PREFIX}admin.directory.user.readonly`,
    why: 'Lists users, with who is an admin, who has 2-Step Verification and when each last signed in.',
  },
  {
    name: `${PREFIX}admin.directory.domain.readonly`,
    why: 'Lists your verified domains, so that their mail records can be checked.',
  },
  {
    name: `${PREFIX}admin.directory.orgunit.readonly`,
    why: 'Lists organizational units, to work out which settings each one inherits.',
  },
  {
    name: `${PREFIX}admin.directory.group.readonly`,
    why: 'Reads the names of groups that have settings of their own.',
  },
  {
    name: `${PREFIX}cloud-identity.policies.readonly`,
    why: 'Reads the Admin console’s settings for sign-in, Gmail, Drive, Calendar, Groups and the Marketplace.',
  },
  {
    name: `${PREFIX}admin.reports.audit.readonly`,
    why: 'Reads Google’s warnings of leaked passwords, hijacked accounts and suspicious sign-ins.',
  },
  {
    name: `${PREFIX}admin.directory.user.security`,
    why: 'Lists each user’s app passwords and third-party apps; this scope is not read-only, because Google offers none that is, but Parapet only reads with it.',
    isOptional: true,
  },
];
