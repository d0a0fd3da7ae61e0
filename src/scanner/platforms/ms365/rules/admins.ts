import { counted } from '../../../../shared/counted.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, LEARN } from '../define.ts';
import { OPEN_USER } from './wording.ts';

const FEWEST_GLOBAL_ADMINS = 2;
const MOST_GLOBAL_ADMINS = 4;

export const adminMfaRegistered = defineRule({
  code: 'm365-admin-mfa-registered',
  priority: 1,
  title: 'Register MFA for every admin',
  description: 'Checks that each enabled holder of a privileged role has registered an MFA method.',
  why: 'Whoever first signs in with this admin’s password can register their own phone, and keep the account.',
  steps: [
    'Have the admin open aka.ms/mysecurityinfo and add a passkey or Microsoft Authenticator.',
    'If they do not need the role, open Entra ID > Users, choose them, and remove it under Assigned roles.',
  ],
  guide:
    'Emergency accounts need a method too: keep a security key for each in a safe. Microsoft’s report can be 36 hours old, so Verify fix asks about the user directly.',
  link: `${LEARN}/entra/identity/authentication/howto-authentication-methods-activity`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.3.4'],
  asset: 'user',
  requires: ['roleHolders', 'registrations'],
  needs: ['user', 'roles'],
  optional: ['hasMfa'],
  judge: ({ user, roles, hasMfa }) => {
    if (!user.isEnabled || roles.length === 0) return null;
    if (hasMfa instanceof Unread) return unknown(hasMfa);
    return hasMfa
      ? pass(`Is ${inWords(roles)}, and has an MFA method.`)
      : fail(`Is ${inWords(roles)}, and has no MFA method.`, 'privileged');
  },
});

export const globalAdminCount = defineRule({
  code: 'm365-global-admin-count',
  priority: 2,
  title: 'Keep two to four Global Administrators',
  description:
    'Counts the enabled users who hold the Global Administrator role, directly or through a group.',
  why: 'With one, a lost account locks the company out. Each one beyond a few is another way to lose everything.',
  steps: [
    'In the Microsoft Entra admin center, open Entra ID > Roles & admins > Global Administrator.',
    'Give those who need less a narrower role, such as User Administrator, and remove them here.',
    'If there is only one, add a cloud-only emergency account.',
  ],
  guide:
    'Emergency accounts count. People who are eligible in Privileged Identity Management count only while the role is active.',
  link: `${LEARN}/entra/identity/role-based-access-control/best-practices`,
  benchmarks: ['CIS Microsoft 365 6.0: 1.1.3', 'CISA SCuBA: MS.AAD.7.1v1'],
  asset: 'tenant',
  needs: ['globalAdmins'],
  judge: ({ globalAdmins }) => {
    const { length } = globalAdmins;
    const names = length > 0 ? `: ${inWords(globalAdmins)}` : '';
    const evidence = `Has ${counted(length, 'Global Administrator')}${names}.`;
    return length < FEWEST_GLOBAL_ADMINS || length > MOST_GLOBAL_ADMINS
      ? fail(evidence, 'privileged')
      : pass(evidence);
  },
});

export const adminCloudOnly = defineRule({
  code: 'm365-admin-cloud-only',
  priority: 2,
  title: 'Keep admin accounts cloud-only',
  description: 'Checks that no holder of a privileged role is synced from Active Directory.',
  why: 'Whoever takes over a server in the office can reset a synced admin’s password, and take the cloud too.',
  steps: [
    'In the Microsoft Entra admin center, open Entra ID > Users and create a separate admin account there.',
    'Give it the roles, and have its owner register MFA for it.',
    'Remove the roles from the synced account, under Assigned roles.',
  ],
  guide: 'The admin account needs no mailbox, which also keeps phishing mail away from it.',
  link: `${LEARN}/entra/architecture/protect-m365-from-on-premises-attacks`,
  benchmarks: ['CIS Microsoft 365 6.0: 1.1.1', 'CISA SCuBA: MS.AAD.7.3v1'],
  asset: 'user',
  requires: ['roleHolders'],
  needs: ['user', 'roles'],
  judge: ({ user, roles }) => {
    if (!user.isEnabled || roles.length === 0) return null;
    return user.isSynced
      ? fail(`Is ${inWords(roles)}, and is synced from Active Directory.`, 'privileged')
      : pass('Is a cloud-only account.');
  },
});

export const adminGuest = defineRule({
  code: 'm365-admin-guest',
  priority: 1,
  title: 'Take admin roles away from guests',
  description: 'Checks that no guest holds a privileged role.',
  why: 'Another organization controls a guest’s password, and will not tell you when that person leaves.',
  steps: [
    OPEN_USER,
    'Under Assigned roles remove each role, or take the guest out of the group that gives it.',
  ],
  guide:
    'An IT provider can work through granular delegated admin privileges, or through a member account that you control.',
  link: `${LEARN}/entra/external-id/user-properties`,
  benchmarks: [],
  asset: 'user',
  requires: ['roleHolders'],
  needs: ['user', 'roles'],
  judge: ({ user, roles }) => {
    if (!user.isEnabled || roles.length === 0) return null;
    return user.isGuest
      ? fail(`Is a guest, and ${inWords(roles)}.`, 'privileged')
      : pass('Is a member of this organization.');
  },
});

export const adminPermanent = defineRule({
  code: 'm365-admin-permanent',
  priority: 3,
  title: 'Make admin roles temporary',
  description:
    'Checks that no user but an emergency account has a privileged role assigned with no end date.',
  why: 'A role that is always active is active when the account is stolen, too.',
  steps: [
    'In the Microsoft Entra admin center, open ID Governance > Privileged Identity Management > Microsoft Entra roles > Assignments.',
    'On Active assignments, choose Update beside the user or their group, and set the type to Eligible.',
  ],
  guide:
    'The admin then activates the role when they need it. Leave the emergency accounts permanent, and declare them in Parapet.',
  link: `${LEARN}/entra/id-governance/privileged-identity-management/pim-how-to-add-role-to-user`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.3.1', 'CISA SCuBA: MS.AAD.7.4v1'],
  asset: 'user',
  requires: ['roleHolders', 'permanentHolders'],
  needs: ['user', 'roles', 'permanentRoles'],
  judge: ({ user, roles, permanentRoles }) => {
    if (!user.isEnabled || roles.length + permanentRoles.length === 0) return null;
    if (permanentRoles.length === 0) return pass('Holds admin roles only for a limited time.');
    return user.isEmergency
      ? pass('Is a declared emergency account.')
      : fail(`Is ${inWords(permanentRoles)} with no end date.`, 'privileged');
  },
});
