import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { azure } from '../../../src/scanner/platforms/azure/platform.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { verdictsOf } from '../../support/cloud/scans.ts';
import { connect } from './harness.ts';

const SAMPLES = join(REPOSITORY, '../shared/samples/azure');
const RECORDED = 'ea42f556-5106-4743-99b0-c129bfa71a47';

/** The recordings are of older API versions, so they are matched by path, and their links brought up to date. */
async function replay(file: string, rules: string[]) {
  const recordings: any[] = JSON.parse(readFileSync(join(SAMPLES, `${file}.json`), 'utf8'));
  const keyOf = (url: URL) => `${url.pathname.toLowerCase()} ${url.searchParams.get('$skiptoken')}`;
  const { arm, subscription, scan } = await connect({
    intercept: ({ url }) => {
      const found = recordings.find((each) => keyOf(new URL(each.url)) === keyOf(url));
      const nextLink = found?.body.nextLink?.replace(
        /(?<=api-version=)[^&]+/,
        url.searchParams.get('api-version'),
      );
      return found && { status: found.status, body: { ...found.body, nextLink } };
    },
  });
  subscription.subscriptionId = RECORDED;
  return { ...(await scan({ rules }, { account: RECORDED })), requests: arm.requests };
}

describe.skipIf(!existsSync(SAMPLES))(
  'replies recorded from Azure (needs ../shared/samples)',
  () => {
    test('security groups', async () => {
      const result = await replay('nsg', ['azure-nsg-ssh']);
      expect(verdictsOf(result, 'azure-nsg-ssh')).toEqual([
        'c7n-nsg: pass',
        'k8s-master-C02B7042-nsg: fail',
      ]);
      const open = azure.kinds['security-group']!.openPorts!(
        result.assets.find(({ name }) => name === 'c7n-nsg')!.facts,
      );
      expect(open.filter((ports) => ports.startsWith('TCP'))).toEqual([
        'TCP 80',
        'TCP 88-90',
        'TCP 8080-8084',
      ]);
    });

    test('key vaults, whose second page is empty and whose ranges add up to the internet', async () => {
      const { findings, requests } = await replay('key-vaults-paged', [
        'azure-keyvault-network',
        'azure-keyvault-purge-protection',
      ]);
      expect(findings).toMatchObject([
        { verdict: 'fail', evidence: expect.stringContaining('whole internet') },
        { verdict: 'fail' },
      ]);
      expect(requests.at(-1)!.url.searchParams.has('$skiptoken')).toBe(true);
    });

    test.each([
      ['storage-accounts', 'azure-storage-https', '00usm2nughsm6poagnt0: fail'],
      ['storage-accounts', 'azure-storage-tls', '00usm2nughsm6poagnt0: fail'],
      ['storage-accounts', 'azure-storage-anonymous', '00usm2nughsm6poagnt0: unknown'],
      ['storage-blob-services', 'azure-storage-anonymous', 'bfsdevstorage: pass'],
      ['storage-blob-services', 'azure-storage-soft-delete', 'cctstorageyenndgetjsvtg: pass'],
      ['sql-firewall', 'azure-sql-open-firewall', 'cctestsqlserverj6y6cbbtaphs4: pass'],
      ['sql-firewall', 'azure-sql-azure-services', 'cctestsqlserverj6y6cbbtaphs4: fail'],
      ['sql-auditing', 'azure-sql-auditing', 'cctestsqlserverotx7agz44aofe: pass'],
      ['sql-administrators', 'azure-sql-entra-admin', 'cctestsqlservertqtfgpqzllch4: fail'],
      ['diagnostic-settings', 'azure-activity-log-export', 'matter-compliance-dev-new: pass'],
      ['web-apps', 'azure-app-tls', 'cctestwebappc129bfa71a47: fail'],
      ['web-apps', 'azure-app-ftp', 'cctestwebappc129bfa71a47: fail'],
    ])('%s: %s gives %s', async (file, rule, verdict) => {
      expect(verdictsOf(await replay(file, [rule]), rule)).toContain(verdict);
    });

    test('Defender plans', async () => {
      const { assets } = await replay('defender-pricings', ['azure-defender-plans']);
      expect(assets[0]!.facts.isPlanPaid).toMatchObject({
        VirtualMachines: true,
        SqlServers: true,
        StorageAccounts: true,
        KeyVaults: expect.any(Boolean),
      });
    });
  },
);
