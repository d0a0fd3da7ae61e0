import {
  assignment,
  healthyTenant,
  type Json,
  type Tenant,
  user,
} from '../../support/ms365/tenant.ts';

/** By the number that SharePoint's own cmdlet gives. */
const SHARING = [
  'disabled',
  'externalUserSharingOnly',
  'externalUserAndGuestSharing',
  'existingExternalUserSharingOnly',
];

/** PowerShell's keys and dates, as Graph writes them. */
function toWire(value: any): any {
  if (Array.isArray(value)) return value.map(toWire);
  const [, time] = /^\/Date\((\d+)\)\/$/.exec(typeof value === 'string' ? value : '') ?? [];
  if (time) return new Date(Number(time)).toISOString();
  if (!(value instanceof Object)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      key.charAt(0).toLowerCase() + key.slice(1),
      toWire(inner),
    ]),
  );
}

/** PowerShell writes a list of one as the item. */
const listOf = (value: Json | Json[] | null): Json[] => [value ?? []].flat();

/** The export names admins and role schedules under different made-up ids, so they stay apart. */
export function tenantOfExport(exported: Json): { tenant: Tenant; schedules: Json[] } {
  const wire = toWire(exported);
  const roleIds = new Map<string, string>(
    wire.privileged_roles.map((role: Json) => [role.displayName, role.roleTemplateId]),
  );
  const admins = Object.entries<Json>(wire.privileged_users);
  const schedules: Json[] = wire.privileged_roles.flatMap((role: Json) => listOf(role.assignments));
  const scheduled = [...new Set<string>(schedules.map(({ principalId }) => principalId))];
  const [authorization] = wire.authorization_policies;
  const consentSettings = wire.directory_settings.flatMap((setting: Json) => setting.values);
  const [sharePoint] = exported.SPO_tenant;

  const tenant: Tenant = {
    ...healthyTenant(),
    servicePlans: wire.service_plans.map((plan: Json) => plan.servicePlanId),
    domains: listOf(wire.domain_settings),
    users: [
      ...admins.map(([id, { displayName, onPremisesImmutableId }]) =>
        user(id, { id, displayName, onPremisesSyncEnabled: onPremisesImmutableId ? true : null }),
      ),
      ...scheduled.map((id) => user(id, { id })),
    ],
    roleAssignments: admins.flatMap(([id, { roles }]) =>
      roles.map((name: string) => assignment(id, roleIds.get(name)!)),
    ),
    // A tenant cannot have both security defaults and enabled policies.
    securityDefaults: false,
    policies: wire.conditional_access_policies,
    authorizationPolicy: {
      ...authorization,
      defaultUserRolePermissions: {
        ...authorization.defaultUserRolePermissions,
        permissionGrantPoliciesAssigned:
          authorization.permissionGrantPolicyIdsAssignedToDefaultUserRole,
      },
    },
    authenticationMethodsPolicy: {
      policyMigrationState:
        wire.authentication_method[0].authentication_method_policy.policyMigrationState,
      authenticationMethodConfigurations:
        wire.authentication_method[0].authentication_method_feature_settings,
    },
    adminConsentRequestPolicy: {
      isEnabled: consentSettings.some(
        ({ name, value }: Json) => name === 'EnableAdminConsentRequests' && value === 'true',
      ),
    },
    sharePoint: { sharingCapability: SHARING[sharePoint.SharingCapability] },
    applications: wire.risky_applications.map((app: Json) => ({
      id: app.appId,
      displayName: app.displayName,
      passwordCredentials: listOf(app.passwordCredentials).filter(
        (secret) => secret.isFromApplication,
      ),
    })),
  };
  return { tenant, schedules };
}
