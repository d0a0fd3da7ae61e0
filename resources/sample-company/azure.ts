import type { RecordedAsset } from '../../src/scanner/engine/recorded.ts';
import type { AzureFacts, InboundRule } from '../../src/scanner/platforms/azure/facts.ts';
import { outerId, refOf, subscriptionAsset } from '../../src/scanner/platforms/azure/ids.ts';
import { portRanges } from '../../src/scanner/platforms/cloud/ports.ts';

type Recorded = RecordedAsset<AzureFacts>;

const OFFICE = '203.0.113.0/24';
const OFFICE_ONLY = { isPublic: true, allowsByDefault: false, ranges: [OFFICE] };
const ANY_NETWORK = { isPublic: true, allowsByDefault: true, ranges: [] };

function allow(name: string, priority: number, port: string, source: string): InboundRule {
  return {
    name,
    priority,
    isAllow: true,
    sources: [source],
    ports: portRanges('tcp', [port]),
    destinations: ['*'],
    isForAllSourcePorts: true,
  };
}

/** The finance team's subscription. A tidy-up 12 days before the end closed Remote Desktop and FTP. */
export function describeSubscription(
  account: string,
  name: string,
  daysAgo: number,
): [Recorded, ...Recorded[]] {
  const isTidied = daysAgo <= 12;
  const root = subscriptionAsset(account, name);
  const asset = (kind: string, path: string, facts: Recorded['facts']): Recorded => ({
    ...refOf(`${root.resource}/resourceGroups/finance/providers/Microsoft.${path}`, 'westeurope'),
    kind,
    facts,
  });
  const inner = (child: Recorded): Recorded => ({ ...child, parent: outerId(child.externalId) });
  const storage = 'Storage/storageAccounts/examplefinancedocs';

  return [
    {
      ...root,
      facts: {
        owners: [1, 2].map((n) => ({
          id: `0000000${n}-0000-4000-8000-000000000000`,
          type: 'User',
        })),
        isPlanPaid: {
          KeyVaults: true,
          SqlServers: true,
          StorageAccounts: false,
          VirtualMachines: true,
        },
        hasMachines: true,
        hasStorage: true,
        hasSqlServers: true,
        hasVaults: true,
        exportedCategories: ['Administrative', 'Security'],
      },
    },
    {
      ...refOf(
        `${root.resource}/providers/Microsoft.Authorization/roleDefinitions/00000003-0000-4000-8000-000000000000`,
        'global',
      ),
      kind: 'custom-role',
      name: 'Ledger operator',
      facts: { customRole: { allowsEverything: false, wideScopes: [root.resource] } },
    },
    asset('security-group', 'Network/networkSecurityGroups/ledger-nsg', {
      inboundRules: [
        allow('https', 100, '443', '0.0.0.0/0'),
        allow('remote-desktop', 110, '3389', isTidied ? OFFICE : '0.0.0.0/0'),
      ],
    }),
    asset('subnet', 'Network/virtualNetworks/finance-net/subnets/servers', {
      subnet: { securityGroup: 'ledger-nsg' },
    }),
    asset('storage-account', storage, {
      storageAccount: {
        hasBlobs: true,
        allowsAnonymous: true,
        isHttpsOnly: true,
        leastTls: '1.2',
        allowsSharedKey: false,
        network: ANY_NETWORK,
      },
      hasSoftDelete: true,
    }),
    inner(
      asset('container', `${storage}/blobServices/default/containers/invoices`, {
        container: { access: 'blob' },
      }),
    ),
    asset('sql-server', 'Sql/servers/example-ledger', {
      sqlServer: { isPublic: true },
      sqlFirewall: [{ name: 'AllowAllWindowsAzureIps', range: '0.0.0.0-0.0.0.0' }],
      isAudited: true,
      entraAdmins: ['Database admins'],
    }),
    inner(
      asset('sql-database', 'Sql/servers/example-ledger/databases/ledger', {
        sqlDatabase: { name: 'ledger' },
        isEncrypted: true,
      }),
    ),
    asset('postgres-server', 'DBforPostgreSQL/flexibleServers/example-expenses', {
      postgresServer: { isPublic: false },
      postgresFirewall: [],
    }),
    asset('cosmos-account', 'DocumentDB/databaseAccounts/example-receipts', {
      cosmosNetwork: OFFICE_ONLY,
    }),
    asset('key-vault', 'KeyVault/vaults/example-finance', {
      vault: { hasPurgeProtection: true, usesRbac: false, network: OFFICE_ONLY },
    }),
    asset('app', 'Web/sites/example-expenses', {
      site: { isHttpsOnly: true },
      siteConfig: { leastTls: '1.2', ftp: isTidied ? 'Disabled' : 'AllAllowed' },
    }),
    asset('aks-cluster', 'ContainerService/managedClusters/reporting', {
      clusterNetwork: OFFICE_ONLY,
    }),
  ];
}
