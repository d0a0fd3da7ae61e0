import { DAY, dayOf } from '../../../../shared/domain/time.ts';
import { known } from '../../../engine/parse.ts';
import { fail, pass } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, LEARN } from '../define.ts';

const USER_CONSENT = /^ManagePermissionGrantsForSelf\.(.*)/i;
const LOW_RISK_CONSENT = 'microsoft-user-default-low';
const LONGEST_SECRET_DAYS = 180;
const HIGH_PRIVILEGES = new Set([
  'RoleManagement.ReadWrite.Directory',
  'RoleAssignmentSchedule.ReadWrite.Directory',
  'RoleEligibilitySchedule.ReadWrite.Directory',
  'AppRoleAssignment.ReadWrite.All',
  'Application.ReadWrite.All',
  'DelegatedPermissionGrant.ReadWrite.All',
  'Directory.ReadWrite.All',
  'Domain.ReadWrite.All',
  'Group.ReadWrite.All',
  'GroupMember.ReadWrite.All',
  'User.ReadWrite.All',
  'UserAuthenticationMethod.ReadWrite.All',
  'User-PasswordProfile.ReadWrite.All',
  'Policy.ReadWrite.ConditionalAccess',
  'Policy.ReadWrite.PermissionGrant',
  'PrivilegedAccess.ReadWrite.AzureADGroup',
  'Mail.Read',
  'Mail.ReadWrite',
  'full_access_as_app',
  'Files.Read.All',
  'Files.ReadWrite.All',
  'Sites.Read.All',
  'Sites.ReadWrite.All',
  'Sites.Manage.All',
  'Sites.FullControl.All',
]);

export const userConsent = defineRule({
  code: 'm365-user-consent',
  priority: 2,
  title: 'Limit the apps that users can consent to',
  description:
    'Checks that users can consent to no app, or only to low-risk permissions from verified publishers.',
  why: 'One click on a fake app’s consent screen gives it a mailbox, with no password or MFA needed again.',
  steps: [
    'In the Microsoft Entra admin center, open Entra ID > Enterprise apps > Consent and permissions.',
    'Under User consent settings, allow consent only for apps from verified publishers and selected permissions, or not at all.',
  ],
  guide:
    'Consents already given stay. Turn on the admin consent workflow, so that users can ask for what they need.',
  link: `${LEARN}/entra/identity/enterprise-apps/configure-user-consent`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.1.5.1', 'CISA SCuBA: MS.AAD.5.2v1'],
  asset: 'tenant',
  needs: ['authorization'],
  judge: ({ authorization }) => {
    const policies = known(
      authorization.consentPolicies,
      'permissionGrantPoliciesAssigned',
    ).flatMap((policy) => USER_CONSENT.exec(policy)?.[1] ?? []);
    const broad = policies.filter((policy) => policy.toLowerCase() !== LOW_RISK_CONSENT);
    if (broad.length > 0) return fail(`Users can consent to apps under ${inWords(broad)}.`);
    return pass(
      policies.length > 0
        ? 'Users can consent only to low-risk permissions from verified publishers.'
        : 'Users cannot consent to apps.',
    );
  },
});

export const adminConsentWorkflow = defineRule({
  code: 'm365-admin-consent-workflow',
  priority: 3,
  title: 'Let users ask an admin to approve apps',
  description: 'Checks that the admin consent workflow is on.',
  why: 'With no way to ask, users take their work to personal accounts, or admins approve in a hurry.',
  steps: [
    'In the Microsoft Entra admin center, open Entra ID > Enterprise apps > Consent and permissions > Admin consent settings.',
    'Let users request admin consent, choose the reviewers, and save.',
  ],
  guide: 'A reviewer can approve only what their own role lets them consent to.',
  link: `${LEARN}/entra/identity/enterprise-apps/configure-admin-consent-workflow`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.1.5.2', 'CISA SCuBA: MS.AAD.5.3v1'],
  asset: 'tenant',
  needs: ['consentWorkflow'],
  judge: ({ consentWorkflow }) =>
    consentWorkflow
      ? pass('The admin consent workflow is on.')
      : fail('The admin consent workflow is off.'),
});

export const userAppRegistration = defineRule({
  code: 'm365-user-app-registration',
  priority: 3,
  title: 'Let only admins register applications',
  description: 'Checks that ordinary users cannot register applications.',
  why: 'From one stolen account, an attacker can register an app that colleagues will trust as the company’s own.',
  steps: [
    'In the Microsoft Entra admin center, open Entra ID > Users > User settings.',
    'Set Users can register applications to No, and save.',
  ],
  guide: 'Give your developers the Application Developer role first.',
  link: `${LEARN}/entra/identity/role-based-access-control/delegate-app-roles`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.1.2.2', 'CISA SCuBA: MS.AAD.5.1v1'],
  asset: 'tenant',
  needs: ['authorization'],
  judge: ({ authorization }) =>
    known(authorization.canRegisterApps, 'allowedToCreateApps')
      ? fail('Any user can register applications.')
      : pass('Only those with a role can register applications.'),
});

export const appHighPrivilege = defineRule({
  code: 'm365-app-high-privilege',
  priority: 2,
  title: 'Review apps that can reach everything',
  description:
    'Checks that no app but Microsoft’s own holds an application permission to change roles, apps or the directory, or to read all mail or files.',
  why: 'Such an app acts with no user and no MFA, so a leak at its vendor is a breach of your company.',
  steps: [
    'In the Microsoft Entra admin center, open Entra ID > Enterprise apps, choose the app, and open Permissions.',
    'Revoke what it does not need, or delete the app if nobody uses it.',
  ],
  guide:
    'Backup and mail-security products need such access: exempt them with a reason. An Exchange policy that confines an app to some mailboxes is not visible.',
  link: `${LEARN}/entra/identity/enterprise-apps/manage-application-permissions`,
  benchmarks: [],
  asset: 'enterprise-app',
  needs: ['enterpriseApp'],
  judge: ({ enterpriseApp: { isEnabled, permissions } }) => {
    const high = permissions.filter((name) => HIGH_PRIVILEGES.has(name));
    if (high.length === 0) return pass('Holds no high-privilege application permission.');
    return isEnabled
      ? fail(`Holds ${inWords(high)}, as an application.`, 'privileged')
      : pass(`Holds ${inWords(high)}, but is disabled.`);
  },
});

export const appSecretLifetime = defineRule({
  code: 'm365-app-secret-lifetime',
  priority: 3,
  title: 'Keep client secrets short-lived',
  description: 'Checks that no unexpired client secret was issued for more than 180 days.',
  why: 'Secrets end up in scripts and chats, and one that leaks works until it expires.',
  steps: [
    'In the Microsoft Entra admin center, open Entra ID > App registrations, choose the app, and open Certificates & secrets.',
    'Add a certificate, or a secret that expires within 180 days, and put it into the app.',
    'Delete the old secret.',
  ],
  guide: 'A managed identity or a federated credential needs no secret at all.',
  link: `${LEARN}/entra/identity-platform/security-best-practices-for-app-registration`,
  benchmarks: ['CISA SCuBA: MS.AAD.5.6v1'],
  asset: 'application',
  needs: ['application'],
  judge: ({ application }, { now }) => {
    const long = application.secrets.flatMap(({ name, startsAt, endsAt }) => {
      const end = Date.parse(endsAt);
      // Whole days, since the portal's 180 can be an hour longer across a clock change.
      const days = Math.floor((end - Date.parse(startsAt)) / DAY);
      return end > now && days > LONGEST_SECRET_DAYS
        ? `“${name}” (${days} days, until ${dayOf(end)})`
        : [];
    });
    return long.length > 0
      ? fail(`Long-lived secrets: ${inWords(long)}.`)
      : pass('Has no unexpired secret that was issued for more than 180 days.');
  },
});
