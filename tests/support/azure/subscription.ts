export const AZURE_PRODUCTION = 'aaaaaaaa-0000-4000-8000-000000000001';
export const AZURE_STAGING = 'aaaaaaaa-0000-4000-8000-000000000002';

const OWNER = '8e3af657-a8ff-443c-a75c-2fe8c4bcb635';
const GROUP = 'resourceGroups/Main/providers/Microsoft.';

export interface Resource {
  id: string;
  name: string;
  location?: string;
  kind?: string;
  properties: any;
}

export function securityRule(name: string, priority: number, changes: object = {}) {
  const properties = {
    direction: 'Inbound',
    access: 'Allow',
    priority,
    protocol: 'Tcp',
    sourceAddressPrefix: '*',
    sourceAddressPrefixes: [],
    sourcePortRange: '*',
    destinationAddressPrefix: '*',
    destinationPortRange: '443',
    destinationPortRanges: [],
  };
  return { name, properties: { ...properties, ...changes } };
}

/** One resource of each kind, in the shapes of Resource Manager's reference. Every rule passes. */
export function healthySubscription(subscriptionId: string, displayName: string) {
  const scope = `/subscriptions/${subscriptionId}`;
  const resources: Resource[] = [];
  const add = (id: string, properties: object, more: object = {}): Resource => {
    resources.push({ id, name: id.split('/').at(-1)!, properties, ...more });
    return resources.at(-1)!;
  };
  const top = (path: string, properties: object, more: object = {}) =>
    add(`${scope}/${GROUP}${path}`, properties, { location: 'West Europe', ...more });
  const own = (path: string, properties: object) =>
    add(`${scope}/providers/Microsoft.${path}`, properties);
  const addOwner = (principalId: string, at = scope) =>
    own(`Authorization/roleAssignments/${resources.length}`, {
      roleDefinitionId: `${scope}/providers/Microsoft.Authorization/roleDefinitions/${OWNER}`,
      principalId,
      principalType: 'User',
      scope: at,
    });
  const addFirewallRule = (server: Resource, name: string, first: string, last: string) =>
    add(`${server.id}/firewallRules/${name}`, { startIpAddress: first, endIpAddress: last });
  const closed = () => ({ defaultAction: 'Deny', ipRules: [{ value: '203.0.113.0/24' }] });
  const plan = (name: string) => own(`Security/pricings/${name}`, { pricingTier: 'Standard' });

  const group = top('Network/networkSecurityGroups/web-nsg', {
    securityRules: [securityRule('https', 100)],
  });
  const subnet = add(`${scope}/${GROUP}Network/virtualNetworks/net/subnets/web`, {
    networkSecurityGroup: { id: group.id },
  });
  const storage = top(
    'Storage/storageAccounts/files',
    {
      allowBlobPublicAccess: false,
      supportsHttpsTrafficOnly: true,
      minimumTlsVersion: 'TLS1_2',
      allowSharedKeyAccess: false,
      networkAcls: closed(),
    },
    { kind: 'StorageV2' },
  );
  const sql = top('Sql/servers/ledger', { publicNetworkAccess: 'Enabled' });
  const database = top('Sql/servers/ledger/databases/orders', { status: 'Online' });
  top('Sql/servers/ledger/databases/master', { status: 'Online' });
  const postgres = top('DBforPostgreSQL/flexibleServers/pg', {
    network: { publicNetworkAccess: 'Enabled' },
  });
  addFirewallRule(sql, 'office', '203.0.113.0', '203.0.113.255');
  addFirewallRule(postgres, 'office', '203.0.113.0', '203.0.113.255');
  const site = top('Web/sites/shop', { httpsOnly: true, siteConfig: null });
  addOwner('ada');

  return {
    subscriptionId,
    displayName,
    state: 'Enabled',
    /** What the caller may do on the whole subscription: by default Reader's. */
    permissions: [{ actions: ['*/read'], notActions: [] as string[] }],
    resources,
    add,
    addOwner,
    addFirewallRule,
    remove: (resource: Resource) => void resources.splice(resources.indexOf(resource), 1),
    group,
    subnet,
    network: top('Network/virtualNetworks/net', { subnets: [subnet] }),
    storage,
    blobService: add(`${storage.id}/blobServices/default`, {
      deleteRetentionPolicy: { enabled: true, days: 7 },
    }),
    container: add(`${storage.id}/blobServices/default/containers/docs`, { publicAccess: 'None' }),
    sql,
    auditing: add(`${sql.id}/auditingSettings/Default`, { state: 'Enabled' }),
    sqlAdmin: add(`${sql.id}/administrators/ActiveDirectory`, { login: 'DBAs' }),
    encryption: add(`${database.id}/transparentDataEncryption/Current`, { state: 'Enabled' }),
    postgres,
    cosmos: top('DocumentDB/databaseAccounts/carts', {
      publicNetworkAccess: 'Enabled',
      isVirtualNetworkFilterEnabled: true,
      ipRules: [],
    }),
    vault: top('KeyVault/vaults/keys', {
      enablePurgeProtection: true,
      enableRbacAuthorization: true,
      networkAcls: closed(),
    }),
    site,
    siteConfig: add(`${site.id}/config/web`, { minTlsVersion: '1.2', ftpsState: 'FtpsOnly' }),
    cluster: top('ContainerService/managedClusters/apps', {
      apiServerAccessProfile: { enablePrivateCluster: true },
    }),
    machine: top('Compute/virtualMachines/web-1', {}),
    secondOwner: addOwner('bo'),
    role: own('Authorization/roleDefinitions/bbbbbbbb-0000-4000-8000-000000000001', {
      roleName: 'Operator',
      type: 'CustomRole',
      assignableScopes: [scope],
      permissions: [{ actions: ['Microsoft.Compute/*'], notActions: [] }],
    }),
    serversPlan: plan('VirtualMachines'),
    otherPlans: ['StorageAccounts', 'SqlServers', 'KeyVaults'].map(plan),
    logExport: own('Insights/diagnosticSettings/export', {
      logs: ['Administrative', 'Security'].map((category) => ({ category, enabled: true })),
    }),
  };
}

export type AzureSubscription = ReturnType<typeof healthySubscription>;
