import { expect, test } from 'vitest';
import { gcp } from '../../../src/scanner/platforms/gcp/platform.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { testCatalogue } from '../../support/cloud/platform-tests.ts';
import { expectCase, NOW, type RuleCase } from '../../support/cloud/scans.ts';
import { firewallRule, GCP_PRODUCTION, type GcpProject } from '../../support/gcp/project.ts';
import { connect } from './harness.ts';

type Change = (project: GcpProject) => unknown;

/** Changes the one resource of a list, or a policy. An undefined value leaves the field out. */
const set =
  (name: keyof GcpProject, changes: object): Change =>
  (project) =>
    Object.assign([project[name]].flat()[0], changes);
const all =
  (...changes: Change[]): Change =>
  (project) =>
    changes.map((change) => change(project));
const grant = (policy: keyof GcpProject, role: string, ...members: string[]) =>
  set(policy, { bindings: [{ role: `roles/${role}`, members }] });
const audit = (policy: keyof GcpProject, ...auditLogConfigs: object[]) =>
  set(policy, { auditConfigs: [{ service: 'allServices', auditLogConfigs }] });
const key =
  (days: number, changes: object = {}): Change =>
  (project) =>
    project.accountKeys.push({
      name: 'keys/abc',
      keyType: 'USER_MANAGED',
      validAfterTime: new Date(NOW - days * DAY).toISOString(),
      validBeforeTime: '9999-12-31T23:59:59Z',
      ...changes,
    });
const allow = (IPProtocol: string, ports?: string[], changes: object = {}) =>
  set('firewalls', { allowed: [{ IPProtocol, ports }], ...changes });
const deny =
  (changes: object = {}): Change =>
  (project) =>
    project.firewalls.push(firewallRule('deny', { denied: [{ IPProtocol: 'all' }], ...changes }));
const metadata = (name: string, value: string) => ({ items: [{ key: name, value }] });
const sql = (ipConfiguration?: object, backupConfiguration?: object) =>
  set('sqlInstances', { settings: { ipConfiguration, backupConfiguration } });

const SSH = allow('tcp', ['22']);
const PUBLIC_BUCKET = grant('bucketPolicy', 'storage.objectViewer', 'allUsers');
const DEFAULT_ACCOUNT = {
  serviceAccounts: [
    {
      email: '1001-compute@developer.gserviceaccount.com',
      scopes: ['https://www.googleapis.com/auth/cloud-platform'],
    },
  ],
};
const ON_VM = `web-1 --project ${GCP_PRODUCTION} --zone europe-west1-b`;

// prettier-ignore
const CASES: RuleCase<GcpProject>[] = [
  ['gcp-iam-public-member', 'anyone signed in is a viewer', grant('policy', 'viewer', 'allAuthenticatedUsers'), 'fail', 'allAuthenticatedUsers holds roles/viewer', `gcloud projects remove-iam-policy-binding ${GCP_PRODUCTION} --member allAuthenticatedUsers --role roles/viewer --all`],
  ['gcp-iam-public-member', 'the bindings are absent', set('policy', { bindings: undefined }), 'pass'],
  ['gcp-iam-personal-account', 'a Gmail user is a viewer', grant('policy', 'viewer', 'user:someone@GoogleMail.com'), 'fail', 'someone@'],
  ['gcp-iam-personal-account', 'the user is deleted or elsewhere', grant('policy', 'viewer', 'deleted:user:a@gmail.com?uid=1', 'user:a@gmail.com.example'), 'pass'],
  ['gcp-iam-sa-admin', 'the default account is an editor', grant('policy', 'editor', 'serviceAccount:1001-compute@developer.gserviceaccount.com'), 'fail'],
  ['gcp-iam-sa-admin', 'another project’s account is an admin', grant('policy', 'compute.instanceAdmin.v1', 'serviceAccount:ci@other.iam.gserviceaccount.com'), 'fail'],
  ['gcp-iam-sa-admin', 'an own account is named like an agent', grant('policy', 'owner', `serviceAccount:service-1@${GCP_PRODUCTION}.iam.gserviceaccount.com`), 'fail'],
  ['gcp-iam-sa-admin', 'Google’s agent is an editor', grant('policy', 'editor', 'serviceAccount:service-1001@containerregistry.iam.gserviceaccount.com'), 'pass'],
  ['gcp-iam-sa-impersonation', 'a user may, under a condition', set('policy', { bindings: [{ role: 'roles/iam.serviceAccountTokenCreator', members: ['user:bo@example.org'], condition: { expression: 'true' } }] }), 'fail', 'under a condition'],
  ['gcp-iam-sa-impersonation', 'a service account may', grant('policy', 'iam.serviceAccountUser', 'serviceAccount:ci@other.iam.gserviceaccount.com'), 'pass'],
  ['gcp-audit-logs', 'the settings are absent', set('policy', { auditConfigs: undefined }), 'fail', 'DATA_READ and DATA_WRITE', 'set-iam-policy'],
  ['gcp-audit-logs', 'the organization adds the rest', all(audit('policy', { logType: 'DATA_READ' }), audit('organizationPolicy', { logType: 'DATA_WRITE' })), 'pass'],
  ['gcp-audit-logs', 'the organization exempts someone', audit('organizationPolicy', { logType: 'DATA_READ', exemptedMembers: ['user:bo@example.org'] }), 'fail', 'bo@'],
  ['gcp-audit-logs', 'there is no organization', set('project', { parent: undefined }), 'pass'],
  ['gcp-iam-sa-user-key', 'disabled is absent', key(1), 'fail', 'abc (made on 2026-06-14)', 'keys disable abc --iam-account app@'],
  ['gcp-iam-sa-user-key', 'keys are disabled, expired or Google’s', all(key(1, { disabled: true }), key(9, { validBeforeTime: '2026-06-10T00:00:00Z' }), key(1, { keyType: 'SYSTEM_MANAGED' })), 'pass'],
  ['gcp-iam-sa-user-key', 'the type is absent', key(1, { keyType: undefined }), 'unknown', 'keyType'],
  ['gcp-iam-sa-key-rotation', 'a key is 91 days old', key(91), 'fail', '', ':?}" && gcloud iam service-accounts keys disable'],
  ['gcp-iam-sa-key-rotation', 'a key is 90 days old', key(90), 'pass'],
  ['gcp-iam-sa-key-rotation', 'its date is absent', key(91, { validAfterTime: undefined }), 'unknown'],
  ['gcp-api-key-unrestricted', 'restrictions are absent', set('apiKeys', { restrictions: undefined }), 'fail', '', 'projects/1001/locations/global/keys/k1'],
  ['gcp-api-key-unrestricted', 'only referrers are restricted', set('apiKeys', { restrictions: { browserKeyRestrictions: {} } }), 'fail'],
  ['gcp-storage-public', 'the policy is public', PUBLIC_BUCKET, 'fail', 'allUsers', `gs://${GCP_PRODUCTION}-files --public-access-prevention`],
  ['gcp-storage-public', 'new objects are public', set('buckets', { iamConfiguration: undefined, defaultObjectAcl: [{ entity: 'allUsers', role: 'READER' }] }), 'fail', 'ACL of new objects'],
  ['gcp-storage-public', 'the bucket prevents it', all(PUBLIC_BUCKET, set('buckets', { iamConfiguration: { publicAccessPrevention: 'enforced' } })), 'pass'],
  ['gcp-storage-public', 'the organization prevents it', all(PUBLIC_BUCKET, (project) => (project.preventsPublicBuckets = true)), 'pass'],
  ['gcp-storage-uniform-access', 'the setting is absent', set('buckets', { iamConfiguration: undefined }), 'fail'],
  ['gcp-firewall-ssh', 'direction, disabled and ports are absent', allow('tcp'), 'fail', 'SSH (TCP 22) in the network main to 0.0.0.0/0', 'firewall-rules update web'],
  ['gcp-firewall-ssh', 'every source is absent', allow('6', ['20-25'], { sourceRanges: undefined }), 'fail'],
  ['gcp-firewall-ssh', 'the source is a tag', allow('all', undefined, { sourceRanges: undefined, sourceTags: ['web'] }), 'pass'],
  ['gcp-firewall-ssh', 'the protocol has no ports', allow('icmp'), 'pass'],
  ['gcp-firewall-ssh', 'it is disabled', all(SSH, set('firewalls', { disabled: true })), 'pass'],
  ['gcp-firewall-ssh', 'it is outbound', all(SSH, set('firewalls', { direction: 'EGRESS' })), 'none'],
  ['gcp-firewall-ssh', 'a deny ties with it', all(SSH, deny({ priority: 1000 })), 'pass', 'outranks'],
  ['gcp-firewall-ssh', 'a deny covers its targets', all(allow('tcp', ['22'], { targetTags: ['a'] }), deny({ targetTags: ['a', 'b'] })), 'pass'],
  ['gcp-firewall-ssh', 'the deny ranks lower', all(SSH, deny({ priority: 1001 })), 'fail'],
  ['gcp-firewall-ssh', 'the deny has fewer targets', all(SSH, deny({ targetTags: ['a'] }), deny({ name: 'd2', targetServiceAccounts: ['a@b'] }), deny({ name: 'd3', destinationRanges: ['10.0.0.0/24'] })), 'fail'],
  ['gcp-firewall-ssh', 'denies are disabled or in another network', all(SSH, deny({ disabled: true }), deny({ name: 'd2', network: 'other' })), 'fail'],
  ['gcp-firewall-ssh', 'the deny is for the other family', all(allow('tcp', ['22'], { sourceRanges: ['::/0'] }), deny()), 'fail'],
  ['gcp-firewall-ssh', 'it neither allows nor denies', set('firewalls', { allowed: undefined }), 'unknown', 'allowed'],
  ['gcp-firewall-rdp', 'all protocols are allowed', allow('all'), 'fail'],
  ['gcp-firewall-database', 'Elasticsearch is open', allow('tcp', ['9200']), 'fail', 'Elasticsearch'],
  ['gcp-default-network', 'it exists', set('networks', { name: 'default' }), 'fail'],
  ['gcp-subnet-flow-logs', 'the settings are absent', set('subnetworks', { logConfig: undefined }), 'fail', '', '--region europe-west1 --enable-flow-logs'],
  ['gcp-subnet-flow-logs', 'only the old field is set', set('subnetworks', { logConfig: undefined, enableFlowLogs: true }), 'pass'],
  ['gcp-subnet-flow-logs', 'it is for proxies', set('subnetworks', { logConfig: undefined, purpose: 'REGIONAL_MANAGED_PROXY' }), 'none'],
  ['gcp-vm-default-sa-full-access', 'it has both', set('instances', DEFAULT_ACCOUNT), 'fail', '1001-compute@', `: "\${SERVICE_ACCOUNT:?}" && gcloud compute instances stop ${ON_VM} &&`],
  ['gcp-vm-default-sa-full-access', 'it is only named like a GKE node', set('instances', { ...DEFAULT_ACCOUNT, name: 'gke-1' }), 'fail'],
  ['gcp-vm-default-sa-full-access', 'it is a GKE node', set('instances', { ...DEFAULT_ACCOUNT, labels: { 'goog-gke-node': '' } }), 'none'],
  ['gcp-vm-default-sa-full-access', 'the accounts are absent', set('instances', { serviceAccounts: undefined }), 'pass'],
  ['gcp-vm-public-ip', 'it has IPv4', set('instances', { networkInterfaces: [{ name: 'nic0', accessConfigs: [{ name: 'External NAT', natIP: '203.0.113.9' }] }] }), 'fail', '203.0.113.9', `--access-config-name 'External NAT'`],
  ['gcp-vm-public-ip', 'it has IPv6', set('instances', { networkInterfaces: [{ name: 'nic0', ipv6AccessConfigs: [{ externalIpv6: '2001:db8::' }] }] }), 'fail', '2001:db8::', 'IPV4_ONLY'],
  ['gcp-vm-public-ip', 'the interfaces are absent', set('instances', { networkInterfaces: undefined }), 'unknown'],
  ['gcp-vm-os-login', 'it is absent from both', set('metadata', { items: undefined }), 'fail', 'by default', `add-metadata ${ON_VM}`],
  ['gcp-vm-os-login', 'the instance overrides it', set('instances', { metadata: metadata('enable-oslogin', 'false') }), 'fail', 'instance’s'],
  ['gcp-vm-serial-port', 'the project turns it on', set('metadata', metadata('serial-port-enable', '1')), 'fail', 'project’s'],
  ['gcp-vm-serial-port', 'the instance overrides it', all(set('metadata', metadata('serial-port-enable', 'true')), set('instances', { metadata: metadata('serial-port-enable', '0') })), 'pass'],
  ['gcp-sql-open-network', 'all are authorized', sql({ ipv4Enabled: true, authorizedNetworks: [{ value: '0.0.0.0/0' }, { value: '203.0.113.0/24' }] }), 'fail', '0.0.0.0/0', '--authorized-networks 203.0.113.0/24'],
  ['gcp-sql-open-network', 'the IP settings are absent', sql(), 'unknown', 'ipConfiguration'],
  ['gcp-sql-tls', 'both fields are absent', sql({}), 'fail'],
  ['gcp-sql-tls', 'only requireSsl is set', sql({ requireSsl: true }), 'pass'],
  ['gcp-sql-tls', 'sslMode outranks it', sql({ requireSsl: true, sslMode: 'ALLOW_UNENCRYPTED_AND_ENCRYPTED' }), 'fail'],
  ['gcp-sql-tls', 'sslMode is new to us', sql({ sslMode: 'OTHER' }), 'unknown'],
  ['gcp-sql-backups', 'the settings are absent', sql({}), 'fail'],
  ['gcp-sql-backups', 'it is a replica', all(sql({}), set('sqlInstances', { instanceType: 'READ_REPLICA_INSTANCE' })), 'none'],
  ['gcp-bigquery-public', 'a special group is public', set('datasets', { access: [{ role: 'READER', specialGroup: 'allAuthenticatedUsers' }] }), 'fail', '', `${GCP_PRODUCTION}:visits`],
  ['gcp-bigquery-public', 'a member is public', set('datasets', { access: [{ view: {} }, { role: 'READER', iamMember: 'allUsers' }] }), 'fail'],
  ['gcp-bigquery-public', 'access is absent', set('datasets', { access: undefined }), 'unknown', 'access'],
  ['gcp-bigquery-public', 'the list may be partial', (project) => Object.assign(project, { datasets: [], permissions: [] }), 'unknown', 'bigquery.datasets.get'],
  ['gcp-kms-public', 'the key is public', grant('keyPolicy', 'cloudkms.cryptoKeyDecrypter', 'allUsers'), 'fail', '', 'kms keys remove-iam-policy-binding'],
  ['gcp-kms-public', 'its ring is public', grant('ringPolicy', 'cloudkms.viewer', 'allUsers'), 'fail', '', 'keyrings remove-iam-policy-binding main'],
  ['gcp-kms-rotation', 'the period is absent', set('cryptoKeys', { rotationPeriod: undefined }), 'fail'],
  ['gcp-kms-rotation', 'it is a second too long', set('cryptoKeys', { rotationPeriod: '7776001s' }), 'fail', '91 days'],
  ['gcp-kms-rotation', 'the key signs', set('cryptoKeys', { purpose: 'ASYMMETRIC_SIGN', rotationPeriod: undefined }), 'none'],
];

testCatalogue(gcp, 25, CASES);

test.for(CASES)('%s when %s', async (ruleCase) => {
  const { project, scan } = await connect();
  ruleCase[2](project);
  expectCase(gcp, await scan({ rules: [ruleCase[0]] }), ruleCase);
});

test('a firewall rule lists the ports that are left open to the internet', async () => {
  const { project, scan } = await connect();
  all(allow('tcp', ['20-25']), deny({ denied: [{ IPProtocol: 'tcp', ports: ['22'] }] }))(project);
  const { assets } = await scan({ rules: ['gcp-firewall-ssh'] });
  const { facts } = assets.find(({ kind }) => kind === 'firewall')!;
  expect(gcp.kinds.firewall!.openPorts!(facts)).toEqual(['TCP 20-21', 'TCP 23-25']);
});

test('two rules that each admit half of the internet both fail, and a private one does not', async () => {
  const { project, scan } = await connect();
  allow('tcp', ['22'])(project);
  const [rule] = project.firewalls.splice(0);
  const ranges = { high: '128.0.0.0/1', low: '0.0.0.0/1', office: '10.0.0.0/8' };
  for (const [name, range] of Object.entries(ranges)) {
    project.firewalls.push({ ...rule, name, sourceRanges: [range] });
  }
  const { findings } = await scan({ rules: ['gcp-firewall-ssh'] });
  expect(findings.map(({ verdict }) => verdict)).toEqual(['fail', 'fail', 'pass']);
});
