/** Graph's objects in their wire form, with the fields that its v1.0 reference gives them. */

export type Json = Record<string, any>;

export const TENANT_ID = '72000000-0000-4000-8000-000000000001';
export const GLOBAL_ADMIN = '62e90394-69f5-4237-9190-012177145e10';
export const EXCHANGE_ADMIN = '29232cdf-9323-42fd-ade2-1d097af3e4de';
export const P1_PLAN = '41781fb2-bc02-4b7c-bd55-b576c07bb09d';
export const P2_PLAN = 'eec0eb4f-6444-4f95-aba0-50c24d67f998';

const DAY = 86_400_000;

export const daysAgo = (days: number) =>
  new Date(Date.now() - days * DAY).toISOString().replace(/\.\d+/, '');

export interface Tenant {
  id: string;
  displayName: string;
  servicePlans: string[];
  domains: Json[];
  /** Besides Graph's fields: `methods`, `inboxRules` (null without a mailbox) and `risk`. */
  users: Json[];
  /** Besides Graph's fields: `members`, the ids of users and groups. */
  groups: Json[];
  /** With the fields of a schedule instance. */
  roleAssignments: Json[];
  securityDefaults: boolean;
  policies: Json[];
  authorizationPolicy: Json;
  authenticationMethodsPolicy: Json;
  adminConsentRequestPolicy: Json;
  /** Null without a licence. */
  sharePoint: Json | null;
  applications: Json[];
  servicePrincipals: Json[];
  appRoleAssignments: Json[];
}

/** Its id is `id-` and its handle. */
export function user(handle: string, fields: Json = {}): Json {
  const address = `${handle}@contoso.example`;
  return {
    id: `id-${handle}`,
    displayName: handle.charAt(0).toUpperCase() + handle.slice(1),
    userPrincipalName: address,
    mail: address,
    proxyAddresses: [`SMTP:${address}`],
    otherMails: [],
    accountEnabled: true,
    userType: 'Member',
    onPremisesSyncEnabled: null,
    createdDateTime: '2021-03-01T09:00:00Z',
    lastPasswordChangeDateTime: '2025-01-15T10:00:00Z',
    signInActivity: signedIn(1),
    methods: ['password', 'microsoftAuthenticator'],
    inboxRules: [],
    ...fields,
  };
}

export function guest(handle: string, fields: Json = {}): Json {
  return user(handle, {
    userPrincipalName: `${handle}_partner.example#EXT#@contoso.onmicrosoft.com`,
    mail: `${handle}@partner.example`,
    proxyAddresses: [`SMTP:${handle}@partner.example`],
    userType: 'Guest',
    methods: ['password'],
    inboxRules: null,
    ...fields,
  });
}

export function signedIn(days: number): Json {
  return { lastSignInDateTime: daysAgo(days), lastSuccessfulSignInDateTime: daysAgo(days) };
}

export function group(name: string, fields: Json = {}): Json {
  return {
    id: `id-${name}`,
    displayName: name,
    groupTypes: ['Unified'],
    visibility: 'Private',
    createdDateTime: '2022-05-01T09:00:00Z',
    members: [],
    ...fields,
  };
}

export function domain(id: string, fields: Json = {}): Json {
  return {
    id,
    authenticationType: 'Managed',
    isVerified: true,
    passwordValidityPeriodInDays: 2_147_483_647,
    ...fields,
  };
}

export function assignment(principalId: string, roleDefinitionId: string, fields: Json = {}): Json {
  return {
    id: `${roleDefinitionId}-${principalId}`,
    principalId,
    roleDefinitionId,
    directoryScopeId: '/',
    assignmentType: 'Activated',
    endDateTime: daysAgo(-1),
    ...fields,
  };
}

export function forwardingRule(
  displayName: string,
  action: string,
  address: string,
  isEnabled = true,
): Json {
  return {
    id: displayName,
    displayName,
    sequence: 1,
    isEnabled,
    actions: { [action]: [{ emailAddress: { name: address, address } }] },
  };
}

export function grant(builtInControls: string[], fields: Json = {}): Json {
  return {
    operator: 'OR',
    builtInControls,
    customAuthenticationFactors: [],
    termsOfUse: [],
    authenticationStrength: null,
    ...fields,
  };
}

export function strength(allowedCombinations: string[], requirementsSatisfied = 'mfa'): Json {
  return grant([], {
    authenticationStrength: { id: 'custom', allowedCombinations, requirementsSatisfied },
  });
}

/** Enabled, for all users and apps. `users` and `applications` are merged into those conditions. */
export function policy(
  displayName: string,
  grantControls: Json | null,
  { state = 'enabled', users = {}, applications = {}, ...conditions }: Json = {},
): Json {
  return {
    id: displayName,
    displayName,
    state,
    grantControls,
    sessionControls: null,
    conditions: {
      userRiskLevels: [],
      signInRiskLevels: [],
      servicePrincipalRiskLevels: [],
      insiderRiskLevels: null,
      clientAppTypes: ['all'],
      platforms: null,
      locations: null,
      devices: null,
      clientApplications: null,
      applications: {
        includeApplications: ['All'],
        excludeApplications: [],
        includeUserActions: [],
        ...applications,
      },
      users: {
        includeUsers: ['All'],
        excludeUsers: [],
        includeGroups: [],
        excludeGroups: [],
        includeRoles: [],
        excludeRoles: [],
        includeGuestsOrExternalUsers: null,
        excludeGuestsOrExternalUsers: null,
        ...users,
      },
      ...conditions,
    },
  };
}

export function servicePrincipal(name: string, fields: Json = {}): Json {
  return {
    id: `id-${name}`,
    appId: `app-${name}`,
    displayName: name,
    accountEnabled: true,
    appOwnerOrganizationId: TENANT_ID,
    appRoles: [],
    ...fields,
  };
}

export function microsoftApi(name: string, appId: string, permissions: string[]): Json {
  return servicePrincipal(name, {
    appId,
    appOwnerOrganizationId: 'f8cdef31-a31e-4b4a-93e4-5f571e91255a',
    appRoles: permissions.map((value) => ({ id: `role-${value}`, value })),
  });
}

export function appGrant(app: string, permission: string, api = 'Graph'): Json {
  return {
    id: `${app}-${permission}`,
    principalId: `id-${app}`,
    resourceId: `id-${api}`,
    appRoleId: `role-${permission}`,
  };
}

export function application(
  name: string,
  ...secrets: [startedDaysAgo: number, days: number][]
): Json {
  return {
    id: `id-${name}-registration`,
    displayName: name,
    createdDateTime: '2023-02-01T09:00:00Z',
    passwordCredentials: secrets.map(([started, days], index) => ({
      keyId: `key-${index}`,
      displayName: `secret ${index + 1}`,
      hint: 'Xy~',
      secretText: null,
      startDateTime: daysAgo(started),
      endDateTime: daysAgo(started - days),
    })),
  };
}

/** A small tenant with Entra ID P2 that passes every rule. Ada and Bo are its admins. */
export function healthyTenant(): Tenant {
  return {
    id: TENANT_ID,
    displayName: 'Contoso',
    servicePlans: [P1_PLAN, P2_PLAN],
    domains: [domain('contoso.example'), domain('contoso.onmicrosoft.com')],
    users: [user('ada'), user('bo'), user('cy'), guest('gus')],
    groups: [group('Sales')],
    roleAssignments: [assignment('id-ada', GLOBAL_ADMIN), assignment('id-bo', GLOBAL_ADMIN)],
    securityDefaults: false,
    policies: [
      policy('MFA', grant(['mfa'])),
      policy('Passkeys', strength(['fido2']), {
        users: { includeUsers: [], includeRoles: [GLOBAL_ADMIN] },
      }),
      policy('Legacy', grant(['block']), { clientAppTypes: ['exchangeActiveSync', 'other'] }),
      policy('Device code', grant(['block']), {
        authenticationFlows: { transferMethods: 'deviceCodeFlow' },
      }),
      policy('Devices', grant(['compliantDevice', 'domainJoinedDevice'])),
      policy('User risk', grant(['block']), { userRiskLevels: ['high'] }),
      policy('Sign-in risk', grant(['block']), { signInRiskLevels: ['high'] }),
    ],
    authorizationPolicy: {
      id: 'authorizationPolicy',
      allowInvitesFrom: 'adminsAndGuestInviters',
      guestUserRoleId: '10dae51f-b6af-4016-8d66-8c2a99b929b3',
      defaultUserRolePermissions: {
        allowedToCreateApps: false,
        permissionGrantPoliciesAssigned: [],
      },
    },
    authenticationMethodsPolicy: {
      id: 'authenticationMethodsPolicy',
      authenticationMethodConfigurations: [
        { id: 'Fido2', state: 'enabled' },
        { id: 'Sms', state: 'disabled' },
        { id: 'Voice', state: 'disabled' },
      ],
    },
    adminConsentRequestPolicy: { isEnabled: true, reviewers: [] },
    sharePoint: {
      sharingCapability: 'externalUserSharingOnly',
      isLegacyAuthProtocolsEnabled: false,
    },
    applications: [application('Portal', [10, 180])],
    servicePrincipals: [
      microsoftApi('Graph', '00000003-0000-0000-c000-000000000000', [
        'Mail.Read',
        'User.Read.All',
        'Directory.ReadWrite.All',
      ]),
      servicePrincipal('Portal'),
    ],
    appRoleAssignments: [appGrant('Portal', 'User.Read.All')],
  };
}
