interface Api {
  service: string;
  /** As the Cloud console's library names it. */
  api: string;
  base: string;
  /**
   * What it means that the API is off in the scanned project. Some services cannot be used without
   * it; some ask whether it is on for the caller; and some hold resources either way.
   */
  whenOff: 'unused' | 'unused-unless-callers' | 'unknown';
}

export interface CallInfo extends Api {
  method: 'GET' | 'POST';
  /** Below `base`. */
  path: string;
  /** A custom method, which follows the path. */
  verb?: string;
  query?: Record<string, string>;
  body?: object;
  /** The field of a list that holds its items. */
  items?: string;
}

function api(service: string, name: string, base: string, whenOff: Api['whenOff']): Api {
  return { service, api: `${name} API`, base: `https://${base}`, whenOff };
}

const MANAGER = api(
  'IAM',
  'Cloud Resource Manager',
  'cloudresourcemanager.googleapis.com/v3',
  'unknown',
);
const IAM = api(
  'Service accounts',
  'Identity and Access Management (IAM)',
  'iam.googleapis.com/v1',
  'unknown',
);
const KEYS = api('API keys', 'API Keys', 'apikeys.googleapis.com/v2', 'unknown');
const STORAGE = api(
  'Cloud Storage',
  'Cloud Storage JSON',
  'storage.googleapis.com/storage/v1',
  'unused-unless-callers',
);
const COMPUTE = api(
  'Compute Engine',
  'Compute Engine',
  'compute.googleapis.com/compute/v1',
  'unused',
);
const SQL = api('Cloud SQL', 'Cloud SQL Admin', 'sqladmin.googleapis.com/v1', 'unknown');
const BIGQUERY = api(
  'BigQuery',
  'BigQuery',
  'bigquery.googleapis.com/bigquery/v2',
  'unused-unless-callers',
);
const KMS = api(
  'Cloud KMS',
  'Cloud Key Management Service (KMS)',
  'cloudkms.googleapis.com/v1',
  'unused',
);

const RING = 'projects/*/locations/*/keyRings/*';
const WITH_CONDITIONS = { options: { requestedPolicyVersion: 3 } };

function get(from: Api, path: string, query?: CallInfo['query']): CallInfo {
  return { ...from, method: 'GET', path, query };
}

function list(from: Api, path: string, items: string, query?: CallInfo['query']): CallInfo {
  return { ...get(from, path, query), items };
}

/** Resource Manager takes these reads only as a POST. */
function ask(path: string, verb: string, body: object): CallInfo {
  return { ...MANAGER, method: 'POST', path, verb, body };
}

function kmsPolicy(path: string): CallInfo {
  return { ...get(KMS, path, { 'options.requestedPolicyVersion': '3' }), verb: ':getIamPolicy' };
}

/** Every call that Parapet can make to Google Cloud, by its name in Google's reference. */
export const CALLS = {
  'resourcemanager.projects.search': { ...list(MANAGER, 'projects', 'projects'), verb: ':search' },
  'resourcemanager.projects.get': get(MANAGER, 'projects/*'),
  'resourcemanager.projects.getIamPolicy': ask('projects/*', ':getIamPolicy', WITH_CONDITIONS),
  'resourcemanager.projects.testIamPermissions': ask('projects/*', ':testIamPermissions', {
    permissions: ['bigquery.datasets.get'],
  }),
  'resourcemanager.projects.getEffectiveOrgPolicy': {
    ...ask('projects/*', ':getEffectiveOrgPolicy', {
      constraint: 'constraints/storage.publicAccessPrevention',
    }),
    base: 'https://cloudresourcemanager.googleapis.com/v1',
  },
  'resourcemanager.folders.get': get(MANAGER, 'folders/*'),
  'resourcemanager.folders.getIamPolicy': ask('folders/*', ':getIamPolicy', WITH_CONDITIONS),
  'resourcemanager.organizations.getIamPolicy': ask(
    'organizations/*',
    ':getIamPolicy',
    WITH_CONDITIONS,
  ),
  'iam.serviceAccounts.list': list(IAM, 'projects/*/serviceAccounts', 'accounts', {
    pageSize: '100',
  }),
  'iam.serviceAccounts.get': get(IAM, 'projects/*/serviceAccounts/*'),
  'iam.serviceAccountKeys.list': list(IAM, 'projects/*/serviceAccounts/*/keys', 'keys', {
    keyTypes: 'USER_MANAGED',
  }),
  'apikeys.keys.list': list(KEYS, 'projects/*/locations/global/keys', 'keys'),
  'storage.buckets.list': list(STORAGE, 'b', 'items'),
  'storage.buckets.get': get(STORAGE, 'b/*', { projection: 'full' }),
  'storage.buckets.getIamPolicy': get(STORAGE, 'b/*/iam', { optionsRequestedPolicyVersion: '3' }),
  'compute.projects.get': get(COMPUTE, 'projects/*'),
  'compute.firewalls.list': list(COMPUTE, 'projects/*/global/firewalls', 'items'),
  'compute.networks.list': list(COMPUTE, 'projects/*/global/networks', 'items'),
  'compute.subnetworks.list': list(COMPUTE, 'projects/*/aggregated/subnetworks', 'items'),
  'compute.subnetworks.get': get(COMPUTE, 'projects/*/regions/*/subnetworks/*'),
  'compute.instances.list': list(COMPUTE, 'projects/*/aggregated/instances', 'items'),
  'compute.instances.get': get(COMPUTE, 'projects/*/zones/*/instances/*'),
  'cloudsql.instances.list': list(SQL, 'projects/*/instances', 'items'),
  'bigquery.datasets.list': list(BIGQUERY, 'projects/*/datasets', 'datasets', {
    maxResults: '1000',
  }),
  'bigquery.datasets.get': get(BIGQUERY, 'projects/*/datasets/*', { accessPolicyVersion: '3' }),
  'cloudkms.locations.list': list(KMS, 'projects/*/locations', 'locations'),
  'cloudkms.keyRings.list': list(KMS, 'projects/*/locations/*/keyRings', 'keyRings'),
  'cloudkms.keyRings.getIamPolicy': kmsPolicy(RING),
  'cloudkms.cryptoKeys.list': list(KMS, `${RING}/cryptoKeys`, 'cryptoKeys'),
  'cloudkms.cryptoKeys.get': get(KMS, `${RING}/cryptoKeys/*`),
  'cloudkms.cryptoKeys.getIamPolicy': kmsPolicy(`${RING}/cryptoKeys/*`),
} satisfies Record<string, CallInfo>;

export type Call = keyof typeof CALLS;
