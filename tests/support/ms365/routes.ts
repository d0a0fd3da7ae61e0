import { type Json, P1_PLAN, P2_PLAN, type Tenant } from './tenant.ts';

export interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

/** What a user has without `$select`. */
const USER_DEFAULTS = ['id', 'displayName', 'mail', 'userPrincipalName'];
const SECOND_FACTORS = ['microsoftAuthenticator', 'phone', 'fido2', 'softwareOath'];

export function graphError(
  status: number,
  code: string,
  message = '',
  headers?: Reply['headers'],
): Reply {
  return { status, headers, body: { error: { code, message, innerError: { 'request-id': '0' } } } };
}

const NO_P1 = graphError(
  403,
  'Authentication_RequestFromNonPremiumTenantOrB2CTenant',
  "Neither tenant is B2C or tenant doesn't have premium license",
);
const NOT_FOUND = graphError(404, 'Request_ResourceNotFound', 'Resource does not exist.');

function pick(object: Json, fields: string[] | undefined): Json {
  if (!fields) return object;
  return Object.fromEntries(['@odata.type', ...fields].map((field) => [field, object[field]]));
}

const indexes = new WeakMap<Json[], Map<string, Json>>();

function byId(objects: Json[], id: string | undefined): Json | undefined {
  if (objects.length < 1000) return objects.find((object) => object.id === id);
  if (!indexes.has(objects)) indexes.set(objects, new Map(objects.map((one) => [one.id, one])));
  return indexes.get(objects)?.get(id ?? '');
}

function directoryObject(tenant: Tenant, id: string): Json | null {
  for (const type of ['user', 'group', 'servicePrincipal'] as const) {
    const found = byId(tenant[`${type}s`], id);
    if (found) return { '@odata.type': `#microsoft.graph.${type}`, ...found };
  }
  return null;
}

function transitiveMembers(tenant: Tenant, group: Json): Json[] {
  return (group.members as string[]).flatMap((id) => {
    const member = directoryObject(tenant, id)!;
    return [member, ...(member.members ? transitiveMembers(tenant, member) : [])];
  });
}

/** Answers one GET as Graph would. `pageSize` makes every page smaller than Graph's. */
export function answer(tenant: Tenant, url: URL, pageSize = Infinity): Reply {
  const { searchParams: query } = url;
  const path = url.pathname.replace(/^\/v1\.0/, '');
  const select = query.get('$select')?.split(',');
  const hasP2 = tenant.servicePlans.includes(P2_PLAN);
  const hasP1 = hasP2 || tenant.servicePlans.includes(P1_PLAN);
  const one = (body: Json | undefined, fields = select): Reply =>
    body ? { status: 200, body: pick(body, fields) } : NOT_FOUND;
  const list = (items: Json[], shape = (item: Json) => pick(item, select), most = 999): Reply => {
    const start = Number(query.get('$skiptoken') ?? 0);
    const end = start + Math.min(Number(query.get('$top') ?? 100), most, pageSize);
    const next = new URL(url);
    next.searchParams.set('$skiptoken', `${end}`);
    const link = end < items.length ? { '@odata.nextLink': next.href } : {};
    return {
      status: 200,
      body: { ...link, value: items.slice(start, end).map((item) => shape(item)) },
    };
  };
  const withPrincipal = (fields: string[]) => (item: Json) => ({
    ...pick(item, ['id', 'principalId', 'roleDefinitionId', 'directoryScopeId', ...fields]),
    ...(query.get('$expand') === 'principal' && {
      principal: directoryObject(tenant, item.principalId),
    }),
  });
  const risky = ({ id, risk }: Json) => ({ id, riskLevel: risk.level, riskState: risk.state });

  if (Number(query.get('$top')) > 999) return graphError(400, 'Request_UnsupportedQuery');
  if (select?.includes('signInActivity') && !hasP1) return NO_P1;
  if (path.startsWith('/identityProtection') && !hasP2) {
    return graphError(403, 'Forbidden', 'Your tenant is not licensed for this feature.');
  }
  const [, id] =
    /^\/(?:users|groups|applications|servicePrincipals|.*riskyUsers)\/([^/]+)/.exec(path) ?? [];

  switch (id ? path.replace(`/${id}`, '/{id}') : path) {
    case '/organization':
      return list([{ id: tenant.id, displayName: tenant.displayName }]);
    case '/subscribedSkus':
      return list([
        { capabilityStatus: 'Suspended', servicePlans: [{ servicePlanId: P2_PLAN }] },
        {
          capabilityStatus: 'Enabled',
          servicePlans: tenant.servicePlans.map((servicePlanId) => ({ servicePlanId })),
        },
      ]);
    case '/domains':
      return list(tenant.domains);
    case '/users':
      return list(
        tenant.users,
        (user) => pick(user, select ?? USER_DEFAULTS),
        select?.includes('signInActivity') ? 500 : 999,
      );
    case '/users/{id}':
      return one(byId(tenant.users, id), select ?? USER_DEFAULTS);
    case '/users/{id}/authentication/methods': {
      const methods: string[] | undefined = byId(tenant.users, id)?.methods;
      if (!methods) return NOT_FOUND;
      return list(
        methods.map((kind) => ({
          '@odata.type': `#microsoft.graph.${kind}AuthenticationMethod`,
          id: kind,
        })),
      );
    }
    case '/users/{id}/mailFolders/inbox/messageRules': {
      const rules = byId(tenant.users, id)?.inboxRules;
      return rules
        ? list(rules)
        : graphError(
            404,
            'MailboxNotEnabledForRESTAPI',
            'The mailbox is either inactive, soft-deleted, or is hosted on-premise.',
          );
    }
    case '/reports/authenticationMethods/userRegistrationDetails':
      if (!hasP1) return NO_P1;
      return list(
        tenant.users.filter(({ accountEnabled, report }) => accountEnabled && report !== null),
        (user) => ({
          id: user.id,
          isMfaRegistered: SECOND_FACTORS.some((kind) => user.methods.includes(kind)),
          ...user.report,
        }),
      );
    case '/identityProtection/riskyUsers':
      return list(
        tenant.users.filter(({ risk }) => risk),
        risky,
        500,
      );
    case '/identityProtection/riskyUsers/{id}': {
      const user = byId(tenant.users, id);
      return user?.risk ? one(risky(user)) : graphError(404, 'NotFound');
    }
    case '/groups':
      return list(tenant.groups);
    case '/groups/{id}':
      return one(byId(tenant.groups, id));
    case '/groups/{id}/transitiveMembers': {
      const group = byId(tenant.groups, id);
      return group ? list(transitiveMembers(tenant, group)) : NOT_FOUND;
    }
    case '/roleManagement/directory/roleAssignments':
      return list(tenant.roleAssignments, withPrincipal([]));
    case '/roleManagement/directory/roleAssignmentScheduleInstances':
      return hasP2
        ? list(tenant.roleAssignments, withPrincipal(['assignmentType', 'endDateTime']))
        : graphError(
            400,
            'AadPremiumLicenseRequired',
            'The tenant needs to have Microsoft Entra ID P2.',
          );
    case '/policies/identitySecurityDefaultsEnforcementPolicy':
      return one({ displayName: 'Security Defaults', isEnabled: tenant.securityDefaults });
    case '/identity/conditionalAccess/policies':
      return list(tenant.policies);
    case '/policies/authorizationPolicy':
      return one(tenant.authorizationPolicy);
    case '/policies/authenticationMethodsPolicy':
      return one(tenant.authenticationMethodsPolicy);
    case '/policies/adminConsentRequestPolicy':
      return one(tenant.adminConsentRequestPolicy);
    case '/admin/sharepoint/settings':
      return tenant.sharePoint
        ? one(tenant.sharePoint)
        : graphError(400, 'BadRequest', 'Tenant does not have a SPO license.');
    case '/applications':
      return list(tenant.applications);
    case '/applications/{id}':
      return one(byId(tenant.applications, id));
    case '/servicePrincipals': {
      const [, appId] = /^appId eq '(.*)'$/.exec(query.get('$filter') ?? '') ?? [];
      return list(
        tenant.servicePrincipals.filter((app) => !appId || app.appId === appId),
        undefined,
        100,
      );
    }
    case '/servicePrincipals/{id}':
      return one(byId(tenant.servicePrincipals, id));
    case '/servicePrincipals/{id}/appRoleAssignedTo':
      return list(tenant.appRoleAssignments.filter(({ resourceId }) => resourceId === id));
    case '/servicePrincipals/{id}/appRoleAssignments':
      return list(tenant.appRoleAssignments.filter(({ principalId }) => principalId === id));
    default:
      return graphError(400, 'BadRequest', 'Resource not found for the segment.');
  }
}
