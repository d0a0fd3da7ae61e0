import type { RecordedAsset } from '../../src/scanner/engine/recorded.ts';
import { portRanges } from '../../src/scanner/platforms/cloud/ports.ts';
import { projectAsset, refOf } from '../../src/scanner/platforms/gcp/define.ts';
import type { GcpFacts } from '../../src/scanner/platforms/gcp/facts.ts';
import { DAY } from '../../src/shared/domain/time.ts';
import { SAMPLE_DOMAINS } from './people.ts';

type Recorded = RecordedAsset<GcpFacts>;

const REGION = 'europe-west1';
const IDENTITY_AWARE_PROXY = '35.235.240.0/20';

/** The studio's project. SSH was closed and backups were turned on 7 days before the end. */
export function describeProject(
  account: string,
  name: string,
  loadedAt: number,
  now: number,
): [Recorded, ...Recorded[]] {
  const isTidied = now >= loadedAt - 7 * DAY;
  const root = projectAsset(account, name);
  const renderer = `renderer@${account}.iam.gserviceaccount.com`;
  const asset = (
    kind: string,
    path: string,
    facts: Recorded['facts'],
    region = REGION,
  ): Recorded => ({
    ...refOf(`${root.resource}/${path}`, region),
    kind,
    facts,
  });
  const grants = [
    { member: `serviceAccount:${renderer}`, role: 'roles/editor', isConditional: false },
    { member: `user:keiko.sato@${SAMPLE_DOMAINS.GWS}`, role: 'roles/owner', isConditional: false },
  ];
  const firewall = {
    sources: [isTidied ? IDENTITY_AWARE_PROXY : '0.0.0.0/0'],
    ports: portRanges('tcp', ['22']),
    network: 'studio',
    isDisabled: false,
    denies: [],
  };

  return [
    {
      ...root,
      facts: {
        policy: { grants, audit: { logTypes: [], exempted: [] } },
        inheritedAudit: { logTypes: ['DATA_READ', 'DATA_WRITE'], exempted: [] },
        preventsPublicBuckets: false,
        projectMetadata: { osLogin: true, serialPort: null },
      },
    },
    asset(
      'service-account',
      `serviceAccounts/${renderer}`,
      {
        serviceAccount: { isDisabled: false },
        keys: [{ id: '5e1f0c2a9b7d', createdAt: loadedAt - 400 * DAY, expiresAt: null }],
      },
      'global',
    ),
    asset(
      'api-key',
      'locations/global/keys/website-maps',
      { apiKey: { services: ['maps-backend.googleapis.com'] } },
      'global',
    ),
    {
      ...refOf('gs://example-studio-artwork', REGION),
      kind: 'bucket',
      facts: {
        bucket: { isUniform: true, preventsPublicAccess: true },
        bucketGrants: [],
        bucketAcl: [],
      },
    },
    asset('firewall', 'global/firewalls/allow-ssh', { firewall }, 'global'),
    asset('network', 'global/networks/studio', { network: { name: 'studio' } }, 'global'),
    asset('subnet', `regions/${REGION}/subnetworks/render`, {
      subnet: { purpose: 'PRIVATE', hasFlowLogs: false },
    }),
    asset('instance', `zones/${REGION}-b/instances/render-1`, {
      instance: {
        osLogin: null,
        serialPort: null,
        isGkeNode: false,
        accounts: [{ email: renderer, hasFullScope: true }],
        external: [{ nic: 'nic0', name: 'External NAT', address: '203.0.113.40', isIpv6: false }],
      },
    }),
    asset('sql-instance', 'instances/portfolio', {
      sqlInstance: {
        hasPublicAddress: false,
        networks: [],
        requiresTls: true,
        isPrimary: true,
        hasBackups: isTidied,
      },
    }),
    asset('dataset', 'datasets/site_visits', { dataset: { id: 'site_visits' }, datasetGrants: [] }),
    asset('kms-key', `locations/${REGION}/keyRings/studio/cryptoKeys/artwork`, {
      key: { isSymmetric: true, isDestroyed: false, rotationSeconds: (90 * DAY) / 1000 },
      keyGrants: [],
      ringGrants: [],
    }),
  ];
}
