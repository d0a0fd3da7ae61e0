import { setUpMs365, unchanged } from '../../../../../tests/support/ms365/scans.ts';
import {
  assignment,
  EXCHANGE_ADMIN,
  GLOBAL_ADMIN,
  grant,
  group,
  guest,
  type Json,
  policy,
  strength,
  type Tenant,
  TENANT_ID,
  user,
} from '../../../../../tests/support/ms365/tenant.ts';

const { testRule } = await setUpMs365();

const TENANT = `tenant/${TENANT_ID}`;
const MFA = grant(['mfa']);
const REPORT_ONLY = { state: 'enabledForReportingButNotEnforced' };
const ALL_GUESTS = {
  guestOrExternalUserTypes: 'internalGuest,b2bCollaborationGuest',
  externalTenants: { membershipKind: 'all' },
};

/** Also adds Glass, the emergency account, and groups that hold it and Cy. */
const only =
  (...policies: Json[]) =>
  (tenant: Tenant) => {
    tenant.policies = policies;
    tenant.users.push(user('glass'));
    tenant.groups.push(
      group('Emergency', { members: ['id-glass'] }),
      group('Inner', { members: ['id-cy'] }),
      group('Outer', { members: ['id-glass', 'id-Inner'] }),
    );
  };
const mfa = (conditions?: Json) => policy('MFA', MFA, conditions);
const ofRoles = (control: Json, includeRoles: string[], users: Json = {}) =>
  policy('Admins', control, { users: { includeUsers: [], includeRoles, ...users } });
const free = (securityDefaults: boolean) => (tenant: Tenant) =>
  Object.assign(tenant, { policies: [], servicePlans: [], securityDefaults });

testRule('m365-mfa-baseline', TENANT, [
  ['pass', free(true), 'Security defaults are on'],
  ['fail', free(false), 'per-user MFA'],
  ['pass', only(ofRoles(MFA, [GLOBAL_ADMIN])), '“Admins”'],
  ['pass', only(policy('Strong', strength(['password,sms'])))],
  ['fail', only(mfa(REPORT_ONLY)), '“MFA” is report-only'],
  ['fail', only(mfa({ users: { includeUsers: ['None'] } }), policy('Sessions', null))],
  ['fail', only(mfa({ applications: { includeApplications: ['None'] } }))],
]);

testRule('m365-mfa-all-users', TENANT, [
  ['pass', only(mfa()), '“MFA”'],
  ['pass', free(true)],
  ['unknown', free(false), 'Entra ID P1'],
  ['fail', only(), 'Security defaults are off. No policy requires MFA of all users.'],
  ['fail', only(mfa(REPORT_ONLY)), '“MFA” is report-only.'],
  ['fail', only(mfa({ state: 'disabled' })), '“MFA” is off.'],
  ['fail', only(mfa({ signInRiskLevels: ['high'] })), 'only at high sign-in risk'],
  ['fail', only(mfa({ applications: { includeApplications: ['Office365'] } })), 'all apps'],
  ['fail', only(mfa({ applications: { excludeApplications: ['a', 'b'] } })), 'excludes 2 apps'],
  [
    'fail',
    only(mfa({ applications: { applicationFilter: { mode: 'exclude', rule: 'x' } } })),
    'app filter',
  ],
  ['fail', only(mfa({ platforms: { includePlatforms: ['iOS'] } })), 'some platforms'],
  ['pass', only(mfa({ platforms: { includePlatforms: ['all'], excludePlatforms: [] } }))],
  [
    'fail',
    only(mfa({ locations: { includeLocations: ['All'], excludeLocations: ['AllTrusted'] } })),
    'some locations',
  ],
  ['pass', only(mfa({ locations: { includeLocations: ['All'], excludeLocations: [] } }))],
  [
    'fail',
    only(mfa({ devices: { deviceFilter: { mode: 'exclude', rule: 'x' } } })),
    'device filter',
  ],
  ['fail', only(mfa({ insiderRiskLevels: 'elevated' })), 'narrowed by insiderRiskLevels'],
  ['fail', only(mfa({ clientAppTypes: ['browser'] })), 'leaves out mobile and desktop apps'],
  ['pass', only(mfa({ clientAppTypes: ['browser', 'mobileAppsAndDesktopClients'] }))],
  ['fail', only(policy('MFA', grant(['mfa', 'compliantDevice']))), 'accepts a compliant device'],
  ['fail', only(policy('MFA', grant(['mfa'], { termsOfUse: ['t'] }))), 'accepts terms of use'],
  ['pass', only(policy('MFA', grant(['mfa', 'compliantDevice'], { operator: 'AND' })))],
  ['fail', only(policy('MFA', strength(['sms'], 'none'))), 'accepts a single factor'],
  [
    'fail',
    only(mfa({ users: { includeUsers: [], includeGroups: ['id-Outer'] } })),
    'does not include all users',
  ],
  ['pass', only(mfa({ users: { excludeUsers: ['id-glass'] } }))],
  ['pass', only(mfa({ users: { excludeGroups: ['id-Emergency', 'id-Sales'] } }))],
  [
    'fail',
    only(mfa({ users: { excludeUsers: ['id-glass', 'id-cy'] } })),
    'excludes cy@contoso.example.',
  ],
  ['fail', only(mfa({ users: { excludeGroups: ['id-Outer'] } })), 'excludes the group Outer.'],
  ['fail', only(mfa({ users: { excludeUsers: ['id-lost'] } })), 'excludes the user id-lost'],
  ['fail', only(mfa({ users: { excludeGroups: ['id-lost'] } })), 'excludes the group id-lost'],
  ['fail', only(mfa({ users: { excludeUsers: ['GuestsOrExternalUsers'] } })), 'excludes guests.'],
  ['fail', only(mfa({ users: { excludeGuestsOrExternalUsers: ALL_GUESTS } })), 'excludes guests.'],
  [
    'fail',
    only(mfa({ users: { excludeRoles: [GLOBAL_ADMIN] } })),
    'excludes the Global Administrator role.',
  ],
  [
    'pass',
    only(
      mfa({ users: { excludeRoles: [GLOBAL_ADMIN] } }),
      ofRoles(strength(['fido2']), [GLOBAL_ADMIN]),
    ),
    '“Admins” and “MFA”',
  ],
  ['pass', only(mfa({ users: { excludeUsers: ['id-ada'] } }), ofRoles(MFA, [GLOBAL_ADMIN]))],
  [
    'pass',
    only(
      mfa({ users: { excludeGroups: ['id-Outer'] } }),
      ofRoles(MFA, [], { includeGroups: ['id-Inner'] }),
    ),
  ],
  [
    'pass',
    only(
      mfa({ users: { excludeGuestsOrExternalUsers: ALL_GUESTS } }),
      ofRoles(grant(['block']), [], { includeGuestsOrExternalUsers: ALL_GUESTS }),
    ),
  ],
  [
    'fail',
    only(
      mfa({ users: { excludeGuestsOrExternalUsers: ALL_GUESTS } }),
      ofRoles(MFA, [], {
        includeGuestsOrExternalUsers: {
          ...ALL_GUESTS,
          externalTenants: { membershipKind: 'enumerated' },
        },
      }),
    ),
  ],
  // Each policy covers the other's exclusion, except that Cy is in both.
  [
    'fail',
    only(
      mfa({ users: { excludeUsers: ['id-cy'] } }),
      policy('Other', MFA, { users: { excludeGroups: ['id-Inner'] } }),
    ),
    '“Other” excludes the group Inner',
  ],
  [
    'pass',
    only(
      mfa({ users: { excludeUsers: ['id-bo'] } }),
      policy('Other', MFA, { users: { excludeGroups: ['id-Inner'] } }),
    ),
  ],
  ['unknown', only(mfa({ state: 'paused' })), 'state is missing or has an unknown value'],
]);

const withMailAdmin =
  (fields: Json, ...policies: Json[]) =>
  (tenant: Tenant) => {
    only(...policies)(tenant);
    tenant.roleAssignments.push(assignment('id-Inner', EXCHANGE_ADMIN, fields));
  };

const withOutsideAdmin = (fields: Json, excluded: string) => (tenant: Tenant) => {
  const excludeGuestsOrExternalUsers = { ...ALL_GUESTS, guestOrExternalUserTypes: excluded };
  only(mfa({ users: { excludeGuestsOrExternalUsers } }))(tenant);
  tenant.users.push(guest('eve', fields));
  tenant.roleAssignments.push(assignment('id-eve', GLOBAL_ADMIN));
};

testRule('m365-mfa-admins', TENANT, [
  ['fail', withOutsideAdmin({}, 'b2bCollaborationGuest'), 'excludes guests'],
  ['pass', withOutsideAdmin({}, 'b2bCollaborationMember,internalGuest')],
  ['fail', withOutsideAdmin({ userType: 'Member' }, 'b2bCollaborationMember')],
  ['fail', withOutsideAdmin({ userPrincipalName: 'eve@contoso.example' }, 'internalGuest')],
  ['pass', only(ofRoles(MFA, [GLOBAL_ADMIN]))],
  ['pass', only(mfa({ users: { excludeUsers: ['id-cy'] } }))],
  ['pass', free(true)],
  ['unknown', free(false), 'Entra ID P1'],
  [
    'fail',
    only(mfa({ users: { excludeUsers: ['id-bo'] } })),
    'excludes bo@contoso.example',
    'privileged',
  ],
  [
    'fail',
    withMailAdmin({}, ofRoles(MFA, [GLOBAL_ADMIN])),
    'does not include the Exchange Administrator role',
  ],
  ['pass', withMailAdmin({}, ofRoles(MFA, [GLOBAL_ADMIN, EXCHANGE_ADMIN]))],
  [
    'fail',
    withMailAdmin(
      { directoryScopeId: '/administrativeUnits/1' },
      ofRoles(MFA, [GLOBAL_ADMIN, EXCHANGE_ADMIN]),
    ),
    'does not include cy@contoso.example',
  ],
]);

testRule('m365-admin-phishing-resistant', TENANT, [
  ['pass', unchanged, '“Passkeys”'],
  ['fail', only(mfa()), '“MFA” accepts ordinary MFA', 'privileged'],
  ['fail', only(policy('Mixed', strength(['fido2', 'password,sms']))), 'accepts ordinary MFA'],
  ['unknown', free(true), 'Entra ID P1'],
]);
