import { z } from 'zod';
import { sortedSet } from '../../../engine/order.ts';
import { known } from '../../../engine/parse.ts';
import { ReadError } from '../../../engine/read.ts';
import { detail, type Ms365Reads } from '../define.ts';
import { by } from '../graph/calls.ts';
import type { Graph } from '../graph/graph.ts';

const UNMIGRATED = ['preMigration', 'migrationInProgress'];
const WEAK_METHODS = { Sms: 'SMS', Voice: 'Voice call' };

const switched = z.object({ isEnabled: z.boolean() });
const authorization = z.object({
  allowInvitesFrom: z.string().nullish(),
  guestUserRoleId: z.string().nullish(),
  defaultUserRolePermissions: z.object({
    allowedToCreateApps: z.boolean().nullish(),
    permissionGrantPoliciesAssigned: z.array(z.string()).nullish(),
  }),
});
const methodsPolicy = z.object({
  policyMigrationState: z.string().nullish(),
  authenticationMethodConfigurations: z.array(z.object({ id: z.string(), state: z.string() })),
});
const sharePointSettings = z.object({
  sharingCapability: z.string().nullish(),
  isLegacyAuthProtocolsEnabled: z.boolean().nullish(),
});
// The reference's example wraps the settings in `value`.
const sharePoint = z.union([
  z.object({ value: sharePointSettings }).transform(({ value }) => value),
  sharePointSettings,
]);

export async function readSecurityDefaults(graph: Graph): Promise<boolean> {
  const path = '/policies/identitySecurityDefaultsEnforcementPolicy';
  return (await graph.get(`GET ${path}`, path, switched)).isEnabled;
}

export const settingReads: Ms365Reads<
  'securityDefaults' | 'authorization' | 'weakMethods' | 'consentWorkflow' | 'sharePoint'
> = {
  securityDefaults: detail({
    ...by('GET /policies/identitySecurityDefaultsEnforcementPolicy'),
    on: 'tenant',
    read: readSecurityDefaults,
  }),
  authorization: detail({
    ...by('GET /policies/authorizationPolicy'),
    on: 'tenant',
    read: async (graph) => {
      const path = '/policies/authorizationPolicy';
      const policy = await graph.get(`GET ${path}`, path, authorization);
      const { allowedToCreateApps, permissionGrantPoliciesAssigned: consent } =
        policy.defaultUserRolePermissions;
      return {
        consentPolicies: consent ? sortedSet(consent) : null,
        canRegisterApps: allowedToCreateApps ?? null,
        invitesFrom: policy.allowInvitesFrom ?? null,
        guestRoleId: policy.guestUserRoleId ?? null,
      };
    },
  }),
  weakMethods: detail({
    ...by('GET /policies/authenticationMethodsPolicy'),
    on: 'tenant',
    read: async (graph) => {
      const path = '/policies/authenticationMethodsPolicy';
      const policy = await graph.get(`GET ${path}`, path, methodsPolicy);
      const enabled = Object.entries(WEAK_METHODS).flatMap(([id, name]) => {
        const method = policy.authenticationMethodConfigurations.find((one) => one.id === id);
        return known(method, id).state === 'disabled' ? [] : name;
      });
      if (enabled.length > 0 || !UNMIGRATED.includes(policy.policyMigrationState ?? '')) {
        return enabled;
      }
      throw new ReadError({
        cause: 'disabled',
        permission: `GET ${path}`,
        message:
          'The older MFA and password reset settings still apply beside the methods policy, and Graph does not show whether they allow SMS or voice calls.',
        cure: 'In Entra ID > Authentication methods > Policies, set the migration status to Complete.',
      });
    },
  }),
  consentWorkflow: detail({
    ...by('GET /policies/adminConsentRequestPolicy'),
    on: 'tenant',
    read: async (graph) => {
      const path = '/policies/adminConsentRequestPolicy';
      return (await graph.get(`GET ${path}`, path, switched)).isEnabled;
    },
  }),
  sharePoint: detail({
    ...by('GET /admin/sharepoint/settings'),
    on: 'tenant',
    read: async (graph) => {
      const path = '/admin/sharepoint/settings';
      const settings = await graph.get(`GET ${path}`, path, sharePoint);
      return {
        sharing: settings.sharingCapability ?? null,
        allowsLegacyAuth: settings.isLegacyAuthProtocolsEnabled ?? null,
      };
    },
  }),
};
