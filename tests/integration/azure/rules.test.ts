import { expect, test } from 'vitest';
import { azure } from '../../../src/scanner/platforms/azure/platform.ts';
import {
  AZURE_PRODUCTION,
  type AzureSubscription,
  securityRule,
} from '../../support/azure/subscription.ts';
import { testCatalogue } from '../../support/cloud/platform-tests.ts';
import { expectCase, type RuleCase } from '../../support/cloud/scans.ts';
import { connect } from './harness.ts';

type Change = (subscription: AzureSubscription) => unknown;

/** An undefined value leaves the field out of the reply. */
const set =
  (name: keyof AzureSubscription, changes: object): Change =>
  (subscription) =>
    Object.assign((subscription[name] as any).properties, changes);
const all =
  (...changes: Change[]): Change =>
  (subscription) =>
    changes.map((change) => change(subscription));
const nsg = (...rules: object[]) =>
  set('group', {
    securityRules: rules
      .map((rule, index) => securityRule(`r${index}`, 100 + index, rule))
      .reverse(),
  });
const firewall =
  (server: 'sql' | 'postgres', first: string, last: string): Change =>
  (subscription) =>
    subscription.addFirewallRule(subscription[server], `from ${first}`, first, last);
const without =
  (name: keyof AzureSubscription): Change =>
  (subscription) =>
    subscription.remove(subscription[name] as any);

const SSH = { destinationPortRange: '22' };
const DENY = { ...SSH, access: 'Deny' };
const PUBLIC_BLOBS = set('container', { publicAccess: 'Blob' });
const OPEN_SQL = firewall('sql', '0.0.0.0', '255.255.255.255');
const FREE = set('serversPlan', { pricingTier: 'Free' });
const EVERYTHING = { permissions: [{ actions: ['*'] }] };
const IN_MAIN = `--subscription ${AZURE_PRODUCTION} --resource-group Main`;

// prettier-ignore
const CASES: RuleCase<AzureSubscription>[] = [
  ['azure-nsg-rdp', 'a range holds it', nsg({ destinationPortRange: '3000-4000', sourceAddressPrefix: 'Internet' }), 'fail', 'r0 opens Remote Desktop (TCP 3389)', `az network nsg rule delete ${IN_MAIN} --nsg-name web-nsg --name r0`],
  ['azure-nsg-ssh', 'only the plural fields are set', nsg({ protocol: '*', destinationPortRange: undefined, destinationPortRanges: ['80', '22-22'], sourceAddressPrefix: '', sourceAddressPrefixes: ['::/0'] }), 'fail', 'SSH'],
  ['azure-nsg-ssh', 'two halves make the internet', nsg({ ...SSH, sourceAddressPrefix: null, sourceAddressPrefixes: ['0.0.0.0/1', '128.0.0.0/1'] }), 'fail'],
  ['azure-nsg-ssh', 'two rules make the internet', nsg({ ...SSH, sourceAddressPrefix: '10.0.0.0/8' }, { ...SSH, sourceAddressPrefix: '0.0.0.0/1' }, { ...SSH, sourceAddressPrefix: '128.0.0.0/1' }), 'fail', 'r1 opens SSH (TCP 22) to the internet. The rule r2'],
  ['azure-nsg-ssh', 'the other half is for another port', nsg({ ...SSH, sourceAddressPrefix: '0.0.0.0/1' }, { destinationPortRange: '443', sourceAddressPrefix: '128.0.0.0/1' }), 'pass'],
  ['azure-nsg-ssh', 'a deny comes first', nsg(DENY, { destinationPortRange: '*' }), 'pass'],
  ['azure-nsg-ssh', 'a deny comes after', nsg(SSH, DENY), 'fail'],
  ['azure-nsg-ssh', 'the deny is for one source', nsg({ ...DENY, sourceAddressPrefix: '198.51.100.0/24' }, SSH), 'fail'],
  ['azure-nsg-ssh', 'the deny is for IPv4 alone', nsg({ ...DENY, sourceAddressPrefix: '0.0.0.0/0' }, SSH), 'fail'],
  ['azure-nsg-ssh', 'the deny is for one machine', nsg({ ...DENY, destinationAddressPrefix: '10.0.0.4' }, SSH), 'fail'],
  ['azure-nsg-ssh', 'the deny holds the allowed machine', nsg({ ...DENY, destinationAddressPrefix: '10.0.0.0/24' }, { ...SSH, destinationAddressPrefix: '10.0.0.4' }), 'pass'],
  ['azure-nsg-ssh', 'the deny is for one source port', nsg({ ...DENY, sourcePortRange: '80' }, SSH), 'fail'],
  ['azure-nsg-ssh', 'the deny is for UDP', nsg({ ...DENY, protocol: 'Udp' }, SSH), 'fail'],
  ['azure-nsg-ssh', 'rules are outbound, private or ICMP', nsg({ ...SSH, direction: 'Outbound' }, { ...SSH, sourceAddressPrefix: 'VirtualNetwork' }, { protocol: 'Icmp', destinationPortRange: '*' }), 'pass'],
  ['azure-nsg-ssh', 'a rule has no ports', nsg({ destinationPortRange: undefined }), 'unknown', 'r0'],
  ['azure-nsg-ssh', 'the rules are absent', set('group', { securityRules: undefined }), 'unknown', 'securityRules'],
  ['azure-nsg-database', 'Redis is open', nsg({ destinationPortRange: '6379', sourceAddressPrefix: 'Any' }), 'fail', 'Redis'],
  ['azure-nsg-udp', 'SNMP is open', nsg({ protocol: 'UDP', destinationPortRange: '161' }), 'fail', 'SNMP (UDP 161)'],
  ['azure-nsg-udp', 'the port is TCP', nsg({ destinationPortRange: '53' }), 'pass'],
  ['azure-subnet-nsg', 'the group is absent', set('subnet', { networkSecurityGroup: undefined }), 'fail', '', 'virtualNetworks/net/subnets/web'],
  ['azure-subnet-nsg', 'it is for a gateway', ({ subnet }) => (subnet.id = subnet.id.replace(/web$/, 'GatewaySubnet')), 'none'],
  ['azure-storage-public-container', 'the account permits it', all(PUBLIC_BLOBS, set('storage', { allowBlobPublicAccess: true, networkAcls: undefined })), 'fail', 'Anyone can read', '--storage-account files --name docs --public-access off'],
  ['azure-storage-public-container', 'the account forbids it', PUBLIC_BLOBS, 'pass', 'forbids'],
  ['azure-storage-public-container', 'the account does not say', all(PUBLIC_BLOBS, set('storage', { allowBlobPublicAccess: undefined })), 'unknown', 'not explicitly disabled'],
  ['azure-storage-public-container', 'its level is absent', set('container', { publicAccess: undefined }), 'unknown', 'publicAccess'],
  ['azure-storage-public-container', 'the account holds only files', ({ storage }) => (storage.kind = 'FileStorage'), 'none'],
  ['azure-storage-anonymous', 'it is allowed', set('storage', { allowBlobPublicAccess: true }), 'fail', '', `az storage account update ${IN_MAIN} --name files --allow-blob-public-access false`],
  ['azure-storage-anonymous', 'it is absent', set('storage', { allowBlobPublicAccess: undefined }), 'unknown', 'not explicitly disabled'],
  ['azure-storage-https', 'it is off', set('storage', { supportsHttpsTrafficOnly: false }), 'fail'],
  ['azure-storage-https', 'it is absent', set('storage', { supportsHttpsTrafficOnly: undefined }), 'unknown'],
  ['azure-storage-tls', 'it is 1.1', set('storage', { minimumTlsVersion: 'TLS1_1' }), 'fail', 'TLS 1.1'],
  ['azure-storage-tls', 'it is 1.3', set('storage', { minimumTlsVersion: 'TLS1_3' }), 'pass'],
  ['azure-storage-tls', 'it is absent', set('storage', { minimumTlsVersion: undefined }), 'fail', 'TLS 1.0'],
  ['azure-storage-network', 'the ACLs are absent', set('storage', { networkAcls: undefined }), 'fail', '', '--default-action Deny'],
  ['azure-storage-network', 'public access is off', set('storage', { networkAcls: { defaultAction: 'Allow' }, publicNetworkAccess: 'Disabled' }), 'pass'],
  ['azure-storage-network', 'a perimeter decides', set('storage', { publicNetworkAccess: 'SecuredByPerimeter' }), 'unknown', 'perimeter'],
  ['azure-storage-shared-key', 'it is absent', set('storage', { allowSharedKeyAccess: undefined }), 'fail'],
  ['azure-storage-soft-delete', 'the policy is absent', set('blobService', { deleteRetentionPolicy: undefined }), 'fail', '', '--account-name files'],
  ['azure-storage-soft-delete', 'the account holds only files', ({ storage }) => (storage.kind = 'FileStorage'), 'none'],
  ['azure-sql-open-firewall', 'a rule spans all', all(OPEN_SQL, set('sql', { publicNetworkAccess: undefined })), 'fail', '0.0.0.0-255.255.255.255', `--server ledger --name 'from 0.0.0.0'`],
  ['azure-sql-open-firewall', 'two rules span all', all(firewall('sql', '0.0.0.1', '127.0.0.0'), firewall('sql', '128.0.0.0', '255.255.255.255')), 'fail', '(0.0.0.1-127.0.0.0) and from 128.0.0.0 (128.0.0.0-255.255.255.255).'],
  ['azure-sql-open-firewall', 'public access is off', all(OPEN_SQL, set('sql', { publicNetworkAccess: 'Disabled' })), 'pass'],
  ['azure-sql-open-firewall', 'only Azure is admitted', firewall('sql', '0.0.0.0', '0.0.0.0'), 'pass'],
  ['azure-sql-open-firewall', 'a rule spans nearly all', firewall('sql', '1.1.1.1', '255.255.255.255'), 'fail', '1.1.1.1-'],
  ['azure-sql-open-firewall', 'a perimeter decides', set('sql', { publicNetworkAccess: 'SecuredByPerimeter' }), 'unknown', 'perimeter'],
  ['azure-sql-azure-services', 'Azure is admitted', firewall('sql', '0.0.0.0', '0.0.0.0'), 'fail', 'all Azure services'],
  ['azure-sql-auditing', 'it is off', set('auditing', { state: 'Disabled' }), 'fail'],
  ['azure-sql-auditing', 'its state is absent', set('auditing', { state: undefined }), 'unknown', 'state'],
  ['azure-sql-entra-admin', 'the list is empty', without('sqlAdmin'), 'fail'],
  ['azure-sql-tde', 'it is off', set('encryption', { state: 'Disabled' }), 'fail', '', 'databases/orders --status Enabled'],
  ['azure-sql-tde', 'its state is absent', set('encryption', { state: undefined }), 'unknown'],
  ['azure-postgres-open-firewall', 'a rule spans all', all(firewall('postgres', '0.0.0.0', '255.255.255.255'), set('postgres', { network: undefined })), 'fail', '', 'pg/firewallRules/from 0.0.0.0'],
  ['azure-postgres-open-firewall', 'it is private', all(firewall('postgres', '0.0.0.0', '255.255.255.255'), set('postgres', { network: { publicNetworkAccess: 'Disabled' } })), 'pass'],
  ['azure-cosmos-network', 'every field is absent', ({ cosmos }) => (cosmos.properties = {}), 'fail', 'every network'],
  ['azure-cosmos-network', 'it has an IP rule', set('cosmos', { isVirtualNetworkFilterEnabled: false, ipRules: [{ ipAddressOrRange: '203.0.113.7' }] }), 'pass'],
  ['azure-keyvault-purge-protection', 'it is absent', set('vault', { enablePurgeProtection: undefined }), 'fail'],
  ['azure-keyvault-network', 'the ACLs are absent', set('vault', { networkAcls: undefined }), 'fail'],
  ['azure-keyvault-rbac', 'it is absent', set('vault', { enableRbacAuthorization: null }), 'fail'],
  ['azure-app-https', 'it is off', set('site', { httpsOnly: false }), 'fail'],
  ['azure-app-https', 'it is absent', set('site', { httpsOnly: undefined }), 'unknown', 'httpsOnly'],
  ['azure-app-tls', 'it is 1.1', set('siteConfig', { minTlsVersion: '1.1' }), 'fail'],
  ['azure-app-tls', 'it is null', set('siteConfig', { minTlsVersion: null }), 'unknown', 'minTlsVersion'],
  ['azure-app-ftp', 'it is allowed', set('siteConfig', { ftpsState: 'AllAllowed' }), 'fail'],
  ['azure-app-ftp', 'it is absent', set('siteConfig', { ftpsState: undefined }), 'unknown', 'ftpsState'],
  ['azure-aks-public-api', 'the profile is absent', set('cluster', { apiServerAccessProfile: undefined }), 'fail'],
  ['azure-aks-public-api', 'it has ranges', set('cluster', { apiServerAccessProfile: { authorizedIPRanges: ['203.0.113.0/24'] } }), 'pass'],
  ['azure-aks-public-api', 'its range is everything', set('cluster', { apiServerAccessProfile: { authorizedIPRanges: ['0.0.0.0/0'] } }), 'fail', '0.0.0.0/0'],
  ['azure-subscription-owners', 'one holds it twice', set('secondOwner', { principalId: 'ADA' }), 'fail', '1 owner'],
  ['azure-subscription-owners', 'two more are inherited', ({ addOwner }) => [addOwner('cy', '/'), addOwner('di', '/providers/Microsoft.Management/managementGroups/top')], 'fail', '4 owners'],
  ['azure-subscription-owners', 'a fourth owns only a group', ({ addOwner }) => [addOwner('cy'), addOwner('di', `/subscriptions/${AZURE_PRODUCTION}/resourceGroups/Main`)], 'pass', '3 owners'],
  ['azure-custom-owner-role', 'it allows everything', set('role', EVERYTHING), 'fail', AZURE_PRODUCTION, '--name bbbbbbbb-'],
  ['azure-custom-owner-role', 'it is for one group', set('role', { ...EVERYTHING, assignableScopes: ['/subscriptions/s/resourceGroups/g'] }), 'pass'],
  ['azure-defender-plans', 'servers are on the free tier', FREE, 'fail', 'off for Servers,', '--name VirtualMachines --tier Standard'],
  ['azure-defender-plans', 'there are no servers', all(FREE, without('machine')), 'pass'],
  ['azure-defender-plans', 'a plan is absent', without('serversPlan'), 'unknown', 'VirtualMachines'],
  ['azure-defender-plans', 'servers cannot be listed', all(FREE, ({ permissions }) => permissions[0]!.notActions.push('Microsoft.Compute/*')), 'unknown', 'virtualMachines/read'],
  ['azure-activity-log-export', 'there is no setting', without('logExport'), 'fail', 'Administrative or Security'],
  ['azure-activity-log-export', 'one category is off', ({ logExport }) => (logExport.properties.logs[1].enabled = false), 'fail', 'exports Security'],
  ['azure-activity-log-export', 'all logs are exported', set('logExport', { logs: [{ category: null, categoryGroup: 'allLogs', enabled: true }] }), 'pass'],
];

testCatalogue(azure, 30, CASES);

test.for(CASES)('%s when %s', async (ruleCase) => {
  const { subscription, scan } = await connect();
  ruleCase[2](subscription);
  expectCase(azure, await scan({ rules: [ruleCase[0]] }), ruleCase);
});

test('a group lists the ports that are left open to the internet', async () => {
  const { subscription, scan } = await connect();
  nsg(DENY, { destinationPortRange: '20-25' }, { sourceAddressPrefix: '10.0.0.0/8' })(subscription);
  const { assets } = await scan({ rules: ['azure-nsg-ssh'] });
  const { facts, region } = assets.find(({ kind }) => kind === 'security-group')!;
  expect(azure.kinds['security-group']!.openPorts!(facts)).toEqual(['TCP 20-21', 'TCP 23-25']);
  expect(region).toBe('westeurope');
});
