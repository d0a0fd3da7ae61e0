import { setUpMs365, unchanged } from '../../../../../tests/support/ms365/scans.ts';
import {
  appGrant,
  application,
  type Json,
  microsoftApi,
  servicePrincipal,
  type Tenant,
  TENANT_ID,
} from '../../../../../tests/support/ms365/tenant.ts';

const { testRule } = await setUpMs365();

const TENANT = `tenant/${TENANT_ID}`;
const usersMay = (fields: Json) => (tenant: Tenant) =>
  Object.assign(tenant.authorizationPolicy.defaultUserRolePermissions, fields);
const consent = (...policies: string[]) => usersMay({ permissionGrantPoliciesAssigned: policies });
const notes =
  (permission: string, fields: Json = {}, api?: string) =>
  (tenant: Tenant) => {
    tenant.servicePrincipals.push(
      servicePrincipal('Notes', fields),
      microsoftApi('Exchange', '00000002-0000-0ff1-ce00-000000000000', ['full_access_as_app']),
    );
    tenant.appRoleAssignments.push(appGrant('Notes', permission, api));
  };
const secrets =
  (...all: [number, number][]) =>
  (tenant: Tenant) =>
    tenant.applications.push(application('Sync', ...all));

testRule('m365-user-consent', TENANT, [
  [
    'pass',
    consent(
      'ManagePermissionGrantsForOwnedResource.microsoft-dynamically-managed-permissions-for-team',
    ),
    'cannot consent',
  ],
  ['pass', consent('managePermissionGrantsForSelf.microsoft-user-default-low'), 'low-risk'],
  [
    'fail',
    consent('managePermissionGrantsForSelf.microsoft-user-default-legacy'),
    'microsoft-user-default-legacy',
  ],
  [
    'fail',
    consent(
      'ManagePermissionGrantsForSelf.microsoft-user-default-low',
      'ManagePermissionGrantsForSelf.ours',
    ),
    'under ours',
  ],
  ['unknown', usersMay({ permissionGrantPoliciesAssigned: undefined })],
]);

testRule('m365-admin-consent-workflow', TENANT, [
  ['pass', unchanged],
  ['fail', (tenant) => (tenant.adminConsentRequestPolicy.isEnabled = false)],
  ['unknown', (tenant) => (tenant.adminConsentRequestPolicy = {}), 'isEnabled is missing'],
]);

testRule('m365-user-app-registration', TENANT, [
  ['pass', unchanged],
  ['fail', usersMay({ allowedToCreateApps: true })],
  ['unknown', usersMay({ allowedToCreateApps: null })],
]);

const holding = (permission: string) => (tenant: Tenant) => {
  tenant.servicePrincipals[0]!.appRoles.push({ id: `role-${permission}`, value: permission });
  notes(permission)(tenant);
};

testRule('m365-app-high-privilege', 'enterprise-app/id-Notes', [
  ['fail', holding('User-PasswordProfile.ReadWrite.All')],
  ['fail', holding('Policy.ReadWrite.PermissionGrant')],
  ['fail', holding('PrivilegedAccess.ReadWrite.AzureADGroup')],
  ['pass', notes('User.Read.All')],
  ['fail', notes('Mail.Read'), 'Mail.Read', 'privileged'],
  ['fail', notes('Directory.ReadWrite.All', { appOwnerOrganizationId: null })],
  ['fail', notes('full_access_as_app', {}, 'Exchange')],
  ['pass', notes('Mail.Read', {}, 'Portal')],
  ['pass', notes('Mail.Read', { accountEnabled: false }), 'disabled'],
  ['none', notes('Mail.Read', { appOwnerOrganizationId: 'f8cdef31-a31e-4b4a-93e4-5f571e91255a' })],
]);

testRule('m365-app-secret-lifetime', 'application/id-Sync-registration', [
  ['pass', secrets()],
  ['pass', secrets([10, 180.04])],
  ['fail', secrets([10, 90], [10, 181.01]), '“secret 2” (181 days'],
  ['fail', secrets([700, 730])],
  ['pass', secrets([731, 730])],
]);
