import { z } from 'zod';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { known } from '../../../engine/parse.ts';
import type { Listed } from '../../../engine/read.ts';
import { listed, listing, type Ms365Reads } from '../define.ts';
import type { Ms365Facts } from '../facts.ts';
import { by, path } from '../graph/calls.ts';
import { orMissing } from '../graph/failures.ts';
import type { Graph } from '../graph/graph.ts';
import { timestamp } from './users.ts';

const APPS = 'GET /applications';
const PRINCIPALS = 'GET /servicePrincipals';
const GRAPH_APP = '00000003-0000-0000-c000-000000000000';
/** Exchange and SharePoint grant access to mail and files apart from Graph. */
const RESOURCE_APPS = [
  GRAPH_APP,
  '00000002-0000-0ff1-ce00-000000000000',
  '00000003-0000-0ff1-ce00-000000000000',
];
const MICROSOFT_TENANTS = [
  'f8cdef31-a31e-4b4a-93e4-5f571e91255a',
  '72f988bf-86f1-41af-91ab-2d7cd011db47',
];

const appSchema = z.object({
  id: z.string(),
  displayName: z.string().nullish(),
  createdDateTime: timestamp.nullish(),
  passwordCredentials: z.array(
    z.object({
      keyId: z.string(),
      displayName: z.string().nullish(),
      startDateTime: timestamp,
      endDateTime: timestamp,
    }),
  ),
});
const principalSchema = z.object({
  id: z.string(),
  displayName: z.string().nullish(),
  accountEnabled: z.boolean(),
  appOwnerOrganizationId: z.string().nullable(),
});
const resourceSchema = z.object({
  id: z.string(),
  appRoles: z.array(z.object({ id: z.string(), value: z.string().nullable() })),
});
const grantSchema = z.object({
  principalId: z.string(),
  resourceId: z.string(),
  appRoleId: z.string(),
});

const APP_FIELDS = `$select=${Object.keys(appSchema.shape).join()}`;
const PRINCIPAL_FIELDS = `$select=${Object.keys(principalSchema.shape).join()}`;

type Resource = z.output<typeof resourceSchema>;

function listedApp(app: z.output<typeof appSchema>): Listed<Ms365Facts['application']> {
  const secrets = app.passwordCredentials.map((secret) => ({
    name: secret.displayName || secret.keyId,
    startsAt: secret.startDateTime,
    endsAt: secret.endDateTime,
  }));
  return listed('application', app, { secrets: sortBy(secrets, JSON.stringify) });
}

async function readResources(graph: Graph): Promise<Resource[]> {
  const found = await Promise.all(
    RESOURCE_APPS.map(async (appId) => {
      const address = path`/servicePrincipals?$select=id,appRoles&$filter=${`appId eq '${appId}'`}`;
      const [resource] = await graph.batchList(PRINCIPALS, address, resourceSchema);
      return appId === GRAPH_APP ? [known(resource, 'Microsoft Graph')] : (resource ?? []);
    }),
  );
  return found.flat();
}

function enterpriseApps(
  principals: z.output<typeof principalSchema>[],
  grants: z.output<typeof grantSchema>[],
  resources: Resource[],
): Listed<Ms365Facts['enterpriseApp']>[] {
  const names = new Map(
    resources.flatMap(({ id, appRoles }) =>
      appRoles.map((role) => [`${id} ${role.id}`, role.value]),
    ),
  );
  const grantsOf = Map.groupBy(grants, ({ principalId }) => principalId);
  return principals
    .filter(({ appOwnerOrganizationId: owner }) => !MICROSOFT_TENANTS.includes(owner ?? ''))
    .map((principal) => {
      const permissions = (grantsOf.get(principal.id) ?? []).flatMap(
        ({ resourceId, appRoleId }) => names.get(`${resourceId} ${appRoleId}`) ?? [],
      );
      return listed('enterprise-app', principal, {
        isEnabled: principal.accountEnabled,
        permissions: sortedSet(permissions),
      });
    });
}

export const applicationReads: Ms365Reads<'application' | 'enterpriseApp'> = {
  application: listing({
    ...by(APPS),
    on: 'tenant',
    lists: 'application',
    list: async (graph) =>
      (await graph.list(APPS, `/applications?$top=999&${APP_FIELDS}`, appSchema)).map(listedApp),
    one: async (graph, { resource }) => {
      const address = path`/applications/${resource}?` + APP_FIELDS;
      const app = await orMissing(graph.get(APPS, address, appSchema));
      return app ? [listedApp(app)] : [];
    },
  }),
  enterpriseApp: listing({
    ...by(PRINCIPALS),
    on: 'tenant',
    lists: 'enterprise-app',
    list: async (graph) => {
      const [principals, resources] = await Promise.all([
        graph.list(PRINCIPALS, `/servicePrincipals?$top=999&${PRINCIPAL_FIELDS}`, principalSchema),
        readResources(graph),
      ]);
      const grants = await Promise.all(
        resources.map(({ id }) =>
          graph.batchList(
            PRINCIPALS,
            path`/servicePrincipals/${id}/appRoleAssignedTo?$top=999`,
            grantSchema,
          ),
        ),
      );
      return enterpriseApps(principals, grants.flat(), resources);
    },
    one: async (graph, { resource }) => {
      const address = path`/servicePrincipals/${resource}`;
      const principal = await orMissing(
        graph.get(PRINCIPALS, `${address}?${PRINCIPAL_FIELDS}`, principalSchema),
      );
      if (!principal) return [];
      const [grants, resources] = await Promise.all([
        graph.list(PRINCIPALS, `${address}/appRoleAssignments`, grantSchema),
        readResources(graph),
      ]);
      return enterpriseApps([principal], grants, resources);
    },
  }),
};
