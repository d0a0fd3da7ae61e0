export const GCP_PRODUCTION = 'acme-production';
export const GCP_STAGING = 'acme-staging';

export function firewallRule(name: string, changes: object = {}) {
  return {
    name,
    network: 'https://www.googleapis.com/compute/v1/projects/p/global/networks/main',
    sourceRanges: ['0.0.0.0/0'],
    ...changes,
  };
}

const policy = (...bindings: object[]): any => ({
  etag: 'BwX=',
  ...(bindings.length > 0 && { bindings }),
});

/** One resource of each kind, in the shapes of Google's discovery documents. Every rule passes. */
export function healthyProject(projectId: string, displayName: string, number: string) {
  const path = `projects/${projectId}`;
  const compute = `https://www.googleapis.com/compute/v1/${path}`;
  const email = `app@${projectId}.iam.gserviceaccount.com`;
  const ring = `${path}/locations/europe-west1/keyRings/main`;
  const one = (resource: object): any[] => [resource];
  const auditLogConfigs = [{ logType: 'DATA_READ' }, { logType: 'DATA_WRITE' }];
  return {
    project: {
      name: `projects/${number}`,
      projectId,
      displayName,
      state: 'ACTIVE',
      parent: 'folders/7',
    } as any,
    policy: {
      ...policy(
        { role: 'roles/owner', members: ['user:ada@example.org'] },
        {
          role: 'roles/editor',
          members: [`serviceAccount:${number}@cloudservices.gserviceaccount.com`],
        },
      ),
      auditConfigs: [{ service: 'allServices', auditLogConfigs }],
    },
    /** Of those that the caller asks about, the ones held on the project. */
    permissions: ['bigquery.datasets.get'],
    preventsPublicBuckets: false,
    serviceAccounts: one({ name: `${path}/serviceAccounts/${email}`, email }),
    accountKeys: [] as any[],
    apiKeys: one({
      name: `projects/${number}/locations/global/keys/k1`,
      displayName: 'Maps',
      restrictions: { apiTargets: [{ service: 'maps-backend.googleapis.com' }] },
    }),
    buckets: one({
      name: `${projectId}-files`,
      location: 'EU',
      iamConfiguration: {
        uniformBucketLevelAccess: { enabled: true },
        publicAccessPrevention: 'inherited',
      },
    }),
    bucketPolicy: policy(),
    firewalls: one(firewallRule('web', { allowed: [{ IPProtocol: 'tcp', ports: ['443'] }] })),
    networks: one({ name: 'main' }),
    subnetworks: one({
      name: 'web',
      region: `${compute}/regions/europe-west1`,
      logConfig: { enable: true },
    }),
    instances: one({
      name: 'web-1',
      zone: `${compute}/zones/europe-west1-b`,
      networkInterfaces: [{ name: 'nic0' }],
      serviceAccounts: [{ email, scopes: ['https://www.googleapis.com/auth/cloud-platform'] }],
      metadata: { items: [{ key: 'startup-script', value: 'export PASSWORD=hunter2' }] },
    }),
    metadata: { items: [{ key: 'enable-oslogin', value: 'TRUE' }] } as any,
    sqlInstances: one({
      name: 'orders',
      region: 'europe-west1',
      instanceType: 'CLOUD_SQL_INSTANCE',
      settings: {
        ipConfiguration: { ipv4Enabled: true, sslMode: 'ENCRYPTED_ONLY', requireSsl: false },
        backupConfiguration: { enabled: true },
      },
    }),
    datasets: one({
      datasetReference: { projectId, datasetId: 'visits' },
      location: 'EU',
      access: [{ role: 'OWNER', specialGroup: 'projectOwners' }],
    }),
    keyRings: one({ name: ring }),
    ringPolicy: policy(),
    cryptoKeys: one({
      name: `${ring}/cryptoKeys/data`,
      purpose: 'ENCRYPT_DECRYPT',
      primary: { state: 'ENABLED' },
      rotationPeriod: '7776000s',
    }),
    keyPolicy: policy(),
    organizationPolicy: policy(),
  };
}

export type GcpProject = ReturnType<typeof healthyProject>;
