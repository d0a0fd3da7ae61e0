import {
  type CloudOptions,
  ok,
  pageOf,
  type Reply,
  type SeenRequest,
  serveJson,
} from '../cloud/json-server.ts';
import { GOOGLE_ERRORS } from '../gws/errors.ts';
import { GCP_PRODUCTION, GCP_STAGING, type GcpProject, healthyProject } from './project.ts';

interface State extends CloudOptions {
  projects: GcpProject[];
  /** Ids of projects that are still listed, but refuse every call. */
  denied: Set<string>;
}

type Route = [pattern: string, reply: (id: string) => Reply];

export const DENIED: Reply = {
  status: 403,
  body: {
    error: {
      code: 403,
      message: 'The caller does not have permission',
      status: 'PERMISSION_DENIED',
    },
  },
};

export function apiDisabled(projectNumber: string): Reply {
  const info = {
    '@type': 'type.googleapis.com/google.rpc.ErrorInfo',
    reason: 'SERVICE_DISABLED',
    metadata: { consumer: `projects/${projectNumber}` },
  };
  const error = {
    code: 403,
    message: 'The API is disabled.',
    status: 'PERMISSION_DENIED',
    details: [info],
  };
  return { status: 403, body: { error } };
}

function answer({ method, url, body }: SeenRequest, state: State): Reply {
  const path = decodeURIComponent(url.pathname);
  // Google leaves an empty list out.
  const page = (key: string, all: object[], wrap = (items: object[]): object => items) => {
    const { items, next } = pageOf(all, url.searchParams.get('pageToken'), state.pageSize);
    return ok({ ...(items.length > 0 && { [key]: wrap(items) }), nextPageToken: next });
  };
  const aggregated = (key: string, all: object[]) =>
    page('items', all, (items) => ({
      'zones/used': { [key]: items },
      'zones/empty': { warning: { code: 'NO_RESULTS_ON_PAGE' } },
    }));
  const one = (all: any[], id: string) => {
    const found = all.find(
      (each) => (each.name?.split('/').at(-1) ?? each.datasetReference.datasetId) === id,
    );
    return found ? ok(found) : GOOGLE_ERRORS.notFound;
  };

  if (path === '/v3/projects:search')
    return page(
      'projects',
      state.projects.map(({ project }) => project),
    );
  const id = /\/projects\/([^/:]+)/.exec(path)?.[1] ?? url.searchParams.get('project');
  const bucket = /^\/storage\/v1\/b\/([^/]+)/.exec(path)?.[1];
  const p = state.projects.find(({ project, buckets }) =>
    bucket ? buckets.some(({ name }) => name === bucket) : !id || project.projectId === id,
  );
  // A project that does not exist is refused like one that is not the caller's.
  if (!p) return bucket ? GOOGLE_ERRORS.notFound : DENIED;
  if ((id || bucket) && state.denied.has(p.project.projectId)) return DENIED;

  const project = `projects/${id}`;
  const ring = `GET /v1/${project}/locations/[^/]+/keyRings/[^/:]+`;
  const withConditions = (policy: object) => () =>
    body?.options?.requestedPolicyVersion === 3 ? ok(policy) : GOOGLE_ERRORS.invalid;
  const routes: Route[] = [
    [`GET /v3/${project}`, () => ok(p.project)],
    [`POST /v3/${project}:getIamPolicy`, withConditions(p.policy)],
    [
      `POST /v3/${project}:testIamPermissions`,
      () => ok(p.permissions.length > 0 ? { permissions: p.permissions } : {}),
    ],
    [
      `POST /v1/${project}:getEffectiveOrgPolicy`,
      () =>
        ok({
          constraint: body.constraint,
          booleanPolicy: p.preventsPublicBuckets ? { enforced: true } : {},
        }),
    ],
    ['GET /v3/folders/7', () => ok({ name: 'folders/7', parent: 'organizations/9' })],
    ['POST /v3/folders/7:getIamPolicy', withConditions({ etag: 'ACAB' })],
    ['POST /v3/organizations/9:getIamPolicy', withConditions(p.organizationPolicy)],
    [`GET /v1/${project}/serviceAccounts`, () => page('accounts', p.serviceAccounts)],
    [`GET /v1/${project}/serviceAccounts/([^/]+)`, (name) => one(p.serviceAccounts, name)],
    [
      `GET /v1/${project}/serviceAccounts/[^/]+/keys`,
      () => ok(p.accountKeys.length > 0 ? { keys: p.accountKeys } : {}),
    ],
    [`GET /v2/${project}/locations/global/keys`, () => page('keys', p.apiKeys)],
    [
      'GET /storage/v1/b',
      () =>
        page(
          'items',
          p.buckets.map(({ acl: _acl, defaultObjectAcl: _default, ...rest }) => rest),
        ),
    ],
    ['GET /storage/v1/b/([^/]+)', (name) => one(p.buckets, name)],
    ['GET /storage/v1/b/[^/]+/iam', () => ok(p.bucketPolicy)],
    [`GET /compute/v1/${project}`, () => ok({ name: id, commonInstanceMetadata: p.metadata })],
    [`GET /compute/v1/${project}/global/firewalls`, () => page('items', p.firewalls)],
    [`GET /compute/v1/${project}/global/networks`, () => page('items', p.networks)],
    [
      `GET /compute/v1/${project}/aggregated/subnetworks`,
      () => aggregated('subnetworks', p.subnetworks),
    ],
    [
      `GET /compute/v1/${project}/regions/europe-west1/subnetworks/([^/]+)`,
      (name) => one(p.subnetworks, name),
    ],
    [`GET /compute/v1/${project}/aggregated/instances`, () => aggregated('instances', p.instances)],
    [
      `GET /compute/v1/${project}/zones/europe-west1-b/instances/([^/]+)`,
      (name) => one(p.instances, name),
    ],
    [`GET /v1/${project}/instances`, () => page('items', p.sqlInstances)],
    [
      `GET /bigquery/v2/${project}/datasets`,
      () =>
        page(
          'datasets',
          p.datasets.map(({ access: _access, ...rest }) => rest),
        ),
    ],
    [`GET /bigquery/v2/${project}/datasets/([^/]+)`, (name) => one(p.datasets, name)],
    [
      `GET /v1/${project}/locations`,
      () =>
        page(
          'locations',
          ['global', 'europe-west1'].map((name) => ({ name: `${project}/locations/${name}` })),
        ),
    ],
    [
      `GET /v1/(${project}/locations/[^/]+)/keyRings`,
      (location) =>
        page(
          'keyRings',
          p.keyRings.filter(({ name }) => name.startsWith(location)),
        ),
    ],
    [`${ring}:getIamPolicy`, () => ok(p.ringPolicy)],
    [`${ring}/cryptoKeys`, () => page('cryptoKeys', p.cryptoKeys)],
    [`${ring}/cryptoKeys/([^/:]+)`, (name) => one(p.cryptoKeys, name)],
    [`${ring}/cryptoKeys/[^/:]+:getIamPolicy`, () => ok(p.keyPolicy)],
  ];
  for (const [pattern, reply] of routes) {
    const match = new RegExp(`^${pattern}$`).exec(`${method} ${path}`);
    if (match) return reply(match[1] ?? '');
  }
  return GOOGLE_ERRORS.invalid;
}

/** Google Cloud's APIs on one loopback port, with two projects that pass every rule. */
export function startGcp(options: CloudOptions & { denied?: string[] } = {}) {
  const projects = [
    healthyProject(GCP_PRODUCTION, 'Production', '1001'),
    healthyProject(GCP_STAGING, 'Staging', '1002'),
  ];
  const state: State = { ...options, projects, denied: new Set(options.denied) };
  return serveJson(state, GOOGLE_ERRORS.expired, answer);
}
