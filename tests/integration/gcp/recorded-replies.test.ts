import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ok } from '../../support/cloud/json-server.ts';
import { rulesWith, verdictsOf } from '../../support/cloud/scans.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { connect } from './harness.ts';

const SAMPLES = join(REPOSITORY, '../shared/samples/gcp');

function recorded(file: string): { recording: string; status: number; body: any }[] {
  return JSON.parse(readFileSync(join(SAMPLES, `${file}.json`), 'utf8'));
}

/** Answers each request whose path ends as a key does with that recording of the file. */
async function replay(
  file: string,
  endings: Record<string, number>,
  rules: string[],
  number = '1001',
) {
  const { project, scan } = await connect({
    intercept: ({ url }) => {
      const [, index = -1] =
        Object.entries(endings).find(([end]) => url.pathname.endsWith(end)) ?? [];
      return recorded(file)[index];
    },
  });
  project.project.name = `projects/${number}`;
  return scan({ rules });
}

describe.skipIf(!existsSync(SAMPLES))(
  'replies recorded from Google Cloud (needs ../shared/samples)',
  () => {
    test('buckets 1 and 2 are public, and 3 is not', async () => {
      const [first, second, third, list] = recorded('bucket-iam-policy');
      const { project, scan } = await connect({
        intercept: ({ url }) =>
          [first, second, third][Number(/(\d)\/iam$/.exec(url.pathname)?.[1]) - 1],
      });
      project.buckets = list!.body.items;
      expect(
        verdictsOf(await scan({ rules: ['gcp-storage-public'] }), 'gcp-storage-public'),
      ).toEqual([
        'cloud-custodian-test-1: fail',
        'cloud-custodian-test-2: fail',
        'cloud-custodian-test-3: pass',
      ]);
    });

    test.each(['sql-api-disabled', 'spanner-api-disabled'])(
      '%s is told by the project that it names',
      async (file) => {
        const scanAs = (number: string) =>
          replay(file, { '/instances': 0 }, ['gcp-sql-tls'], number);
        expect((await scanAs('123456789123')).findings).toMatchObject([
          { verdict: 'unknown', gap: { cure: expect.stringMatching(/project 123456789123\.$/) } },
        ]);
        expect((await scanAs('1234567891')).findings).toMatchObject([
          {
            verdict: 'unknown',
            gap: { cause: 'disabled', cure: expect.stringContaining('123456789123, which holds') },
          },
        ]);
      },
    );

    test('a firewall rule for all protocols', async () => {
      const items = [recorded('firewall-get')[0]!.body];
      const { scan } = await connect({
        intercept: ({ url }) => (url.pathname.endsWith('/firewalls') ? ok({ items }) : undefined),
      });
      expect(rulesWith(await scan(), 'fail')).toEqual([
        'gcp-firewall-database',
        'gcp-firewall-rdp',
        'gcp-firewall-ssh',
      ]);
    });

    test.each<[string, Record<string, number>, string, string]>([
      [
        'iam-service-account-key-query',
        { '/keys': 0, '/serviceAccounts': 1 },
        'gcp-iam-sa-key-rotation',
        'test-cutodian-scc@cloud-custodian.iam.gserviceaccount.com: fail',
      ],
      [
        'instance-query',
        { '/instances': 0 },
        'gcp-vm-default-sa-full-access',
        'custodian-dev: fail',
      ],
      ['instance-query', { '/instances': 0 }, 'gcp-vm-public-ip', 'custodian-dev: fail'],
      [
        'kms-cryptokey-query',
        { '/cryptoKeys': 0, '/keyRings': 1, '/locations': 3 },
        'gcp-kms-rotation',
        'cloud-custodian/cloud-custodian: fail',
      ],
      [
        'project-iam-policy',
        { 'production:getIamPolicy': 1 },
        'gcp-iam-sa-admin',
        'Production: fail',
      ],
      [
        'project-iam-policy',
        { 'production:getIamPolicy': 2 },
        'gcp-iam-public-member',
        'Production: fail',
      ],
      [
        'project-iam-policy',
        { 'production:getIamPolicy': 3 },
        'gcp-audit-logs',
        'Production: pass',
      ],
      ['sqlinstance-query', { '/instances': 0 }, 'gcp-sql-backups', 'brenttest-6: fail'],
      ['sqlinstance-query', { '/instances': 0 }, 'gcp-sql-open-network', 'brenttest-6: pass'],
    ])('%s, as %j: %s gives %s', async (file, endings, rule, verdict) => {
      expect(verdictsOf(await replay(file, endings, [rule]), rule)).toContain(verdict);
    });
  },
);
