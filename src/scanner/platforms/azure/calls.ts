import { fitsPattern } from '../cloud/paths.ts';

export const ORIGIN = 'https://management.azure.com';

interface CallInfo {
  service: string;
  /** The action that a role must allow. */
  action: string;
  version: string;
  paths: string[];
  filter?: string;
}

const PROVIDERS = '/subscriptions/*/providers';
const IN_GROUP = '/subscriptions/*/resourceGroups/*/providers';

/** A list on the subscription itself. */
function listed(service: string, type: string, version: string): CallInfo & { type: string } {
  return { service, type, version, action: `${type}/read`, paths: [`${PROVIDERS}/${type}`] };
}

/** The subscription's resources of one type, or one of them. */
function resources(service: string, type: string, version: string): CallInfo & { type: string } {
  const list = listed(service, type, version);
  return { ...list, paths: [...list.paths, `${IN_GROUP}/${type}/*`] };
}

/** Something inside a resource. */
function inside(parent: CallInfo & { type: string }, name: string, ...paths: string[]): CallInfo {
  return {
    service: parent.service,
    version: parent.version,
    action: `${parent.type}/${name}/read`,
    paths: paths.map((path) => `${IN_GROUP}/${parent.type}/*/${path}`),
  };
}

const access = (type: string): ReturnType<typeof listed> =>
  listed('Access control', `Microsoft.Authorization/${type}`, '2022-04-01');
const roles = access('roleDefinitions');
const networks = listed('Network', 'Microsoft.Network/virtualNetworks', '2024-05-01');
const storage = resources('Storage', 'Microsoft.Storage/storageAccounts', '2023-05-01');
const sql = resources('SQL', 'Microsoft.Sql/servers', '2023-08-01');
const postgres = resources('PostgreSQL', 'Microsoft.DBforPostgreSQL/flexibleServers', '2024-08-01');
const sites = resources('App Service', 'Microsoft.Web/sites', '2024-04-01');

/** Every call that Parapet can make to Azure. Each is a GET, and the session sends no other. */
export const CALLS = {
  subscriptions: {
    service: 'Subscription',
    action: 'Microsoft.Resources/subscriptions/read',
    version: '2022-12-01',
    paths: ['/subscriptions', '/subscriptions/*'],
  },
  permissions: access('permissions'),
  roleAssignments: { ...access('roleAssignments'), filter: 'atScope()' },
  customRoles: { ...roles, filter: "type eq 'CustomRole'" },
  pricings: listed('Defender for Cloud', 'Microsoft.Security/pricings', '2024-01-01'),
  logExports: listed('Monitor', 'Microsoft.Insights/diagnosticSettings', '2021-05-01-preview'),
  machines: listed('Compute', 'Microsoft.Compute/virtualMachines', '2024-07-01'),
  securityGroups: resources('Network', 'Microsoft.Network/networkSecurityGroups', '2024-05-01'),
  networks,
  subnet: inside(networks, 'subnets', 'subnets/*'),
  storageAccounts: storage,
  blobService: inside(storage, 'blobServices', 'blobServices/default'),
  containers: inside(
    storage,
    'blobServices/containers',
    'blobServices/default/containers',
    'blobServices/default/containers/*',
  ),
  sqlServers: sql,
  sqlFirewall: inside(sql, 'firewallRules', 'firewallRules'),
  sqlAuditing: inside(sql, 'auditingSettings', 'auditingSettings/default'),
  sqlAdmins: inside(sql, 'administrators', 'administrators'),
  sqlDatabases: inside(sql, 'databases', 'databases', 'databases/*'),
  sqlEncryption: inside(
    sql,
    'databases/transparentDataEncryption',
    'databases/*/transparentDataEncryption/current',
  ),
  postgresServers: postgres,
  postgresFirewall: inside(postgres, 'firewallRules', 'firewallRules'),
  cosmosAccounts: resources('Cosmos DB', 'Microsoft.DocumentDB/databaseAccounts', '2024-11-15'),
  vaults: resources('Key Vault', 'Microsoft.KeyVault/vaults', '2026-02-01'),
  sites,
  siteConfig: inside(sites, 'config', 'config/web'),
  clusters: resources('Kubernetes', 'Microsoft.ContainerService/managedClusters', '2025-05-01'),
} satisfies Record<string, CallInfo>;

export type Call = keyof typeof CALLS;

/** The calls that list something for the whole subscription. */
export type ListCall = {
  [Name in Call]: (typeof CALLS)[Name] extends { type: string } ? Name : never;
}[Call];

export function isCall(call: Call, url: URL): boolean {
  const { paths, version } = CALLS[call];
  return (
    url.searchParams.getAll('api-version').join() === version &&
    paths.some((pattern) => fitsPattern(pattern, url.pathname.replace(/\/$/, '')))
  );
}
