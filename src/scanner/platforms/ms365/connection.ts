import type { TokenConnection } from '../../engine/token-api.ts';

export interface Ms365Connection extends TokenConnection {
  /** User principal names, mail addresses or object ids, in any case. */
  emergencyAccounts?: readonly string[];
  /** The token is the application's own. By default the token's claims decide. */
  isAppOnly?: boolean;
}

/** Graph permissions, asked both as delegated and as application ones unless `isAppOnly`. */
export const MS365_PERMISSIONS: readonly { name: string; why: string; isAppOnly?: true }[] = [
  {
    name: 'Directory.Read.All',
    why: 'Lists your users, groups, domains, licences and applications.',
  },
  {
    name: 'Policy.Read.All',
    why: 'Reads security defaults, Conditional Access, and the settings for consent, guests and sign-in methods.',
  },
  {
    name: 'RoleManagement.Read.Directory',
    why: 'Shows who holds an admin role, and whether they hold it permanently.',
  },
  {
    name: 'AuditLog.Read.All',
    why: 'Shows when each user last signed in, and who has registered for MFA.',
  },
  {
    name: 'UserAuthenticationMethod.Read.All',
    why: 'Shows which kinds of MFA a user has, where the registration report is missing or out of date.',
  },
  {
    name: 'IdentityRiskyUser.Read.All',
    why: 'Lists the users whom Microsoft believes to be compromised.',
  },
  {
    name: 'SharePointTenantSettings.Read.All',
    why: 'Reads the sharing and sign-in settings of SharePoint and OneDrive, but no files.',
  },
  {
    name: 'MailboxSettings.Read',
    why: 'Finds inbox rules that forward mail outside the company, without reading any message.',
    isAppOnly: true,
  },
];
