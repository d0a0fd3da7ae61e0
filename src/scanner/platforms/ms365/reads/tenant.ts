import { z } from 'zod';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { known } from '../../../engine/parse.ts';
import { detail, listed, listing, type Ms365Reads } from '../define.ts';
import type { Domain, Ms365Facts } from '../facts.ts';
import { by } from '../graph/calls.ts';
import type { Graph } from '../graph/graph.ts';

const P1_PLAN = '41781fb2-bc02-4b7c-bd55-b576c07bb09d';
const P2_PLAN = 'eec0eb4f-6444-4f95-aba0-50c24d67f998';
const WEAK_METHODS = { Sms: 'SMS', Voice: 'Voice call' };

const sku = z.object({
  capabilityStatus: z.string(),
  servicePlans: z.array(z.object({ servicePlanId: z.string() })),
});
const domain = z.object({
  id: z.string(),
  isVerified: z.boolean(),
  authenticationType: z.string(),
  passwordValidityPeriodInDays: z.number().nullable(),
});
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

export async function readLicences(graph: Graph): Promise<Ms365Facts['licences']> {
  const skus = await graph.list('GET /subscribedSkus', '/subscribedSkus', sku);
  const plans = skus
    // A subscription in Warning has expired, and works through its grace period.
    .filter(({ capabilityStatus }) => ['Enabled', 'Warning'].includes(capabilityStatus))
    .flatMap(({ servicePlans }) => servicePlans.map(({ servicePlanId }) => servicePlanId));
  const P2 = plans.includes(P2_PLAN);
  return { P1: P2 || plans.includes(P1_PLAN), P2 };
}

export async function readSecurityDefaults(graph: Graph): Promise<boolean> {
  const path = '/policies/identitySecurityDefaultsEnforcementPolicy';
  return (await graph.get(`GET ${path}`, path, switched)).isEnabled;
}

export const tenantReads: Ms365Reads<
  | 'licences'
  | 'domains'
  | 'domain'
  | 'securityDefaults'
  | 'authorization'
  | 'weakMethods'
  | 'consentWorkflow'
  | 'sharePoint'
> = {
  licences: detail({ ...by('GET /subscribedSkus'), on: 'tenant', read: readLicences }),
  domains: detail({
    ...by('GET /domains'),
    on: 'tenant',
    read: async (graph) => {
      const domains = await graph.list('GET /domains', '/domains', domain);
      return sortBy(
        domains.map((one) => ({
          name: one.id.toLowerCase(),
          isVerified: one.isVerified,
          isManaged: one.authenticationType.toLowerCase() === 'managed',
          passwordDays: one.passwordValidityPeriodInDays,
        })),
        ({ name }) => name,
      );
    },
  }),
  domain: listing({
    ...by('GET /domains'),
    on: 'tenant',
    lists: 'domain',
    needs: ['domains'],
    list: async (_graph, _tenant, { domains }) =>
      domains.map((one) => listed<Domain>('domain', { id: one.name }, one)),
  }),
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
      return Object.entries(WEAK_METHODS).flatMap(([id, name]) => {
        const method = policy.authenticationMethodConfigurations.find((one) => one.id === id);
        return known(method, id).state === 'disabled' ? [] : name;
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
