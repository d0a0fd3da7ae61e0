import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import { fitsPattern } from '../../../src/scanner/platforms/cloud/paths.ts';
import { type Call, type CallInfo, CALLS } from '../../../src/scanner/platforms/gcp/calls.ts';
import { GoogleCloud } from '../../../src/scanner/platforms/gcp/client.ts';
import { gcp } from '../../../src/scanner/platforms/gcp/platform.ts';
import { ok, type Reply, type SeenRequest } from '../../support/cloud/json-server.ts';
import { expectNothingLostSilently, rulesWith } from '../../support/cloud/scans.ts';
import { GCP_PRODUCTION, GCP_STAGING } from '../../support/gcp/project.ts';
import { apiDisabled, DENIED } from '../../support/gcp/stand-in.ts';
import { GOOGLE_ERRORS } from '../../support/gws/errors.ts';
import { connect } from './harness.ts';

const NAMES = Object.keys(CALLS) as Call[];
const CODES = gcp.rules.map(({ code }) => code).sort();
const SQL = { rules: ['gcp-sql-tls'] };

function callOf({ method, url }: SeenRequest) {
  return NAMES.find((name) => {
    const call: CallInfo = CALLS[name];
    const pattern = `${new URL(call.base).pathname}/${call.path}${call.verb ?? ''}`;
    return call.method === method && fitsPattern(pattern, url.pathname);
  });
}

const on = (call: Call, reply: Reply) => (request: SeenRequest) =>
  callOf(request) === call ? reply : undefined;

test('a healthy project passes every rule, whatever the size of its pages', async () => {
  const { google, scan } = await connect();
  const whole = await scan();
  expect(rulesWith(whole, 'pass')).toEqual(CODES);
  expect(whole.findings).toHaveLength(CODES.length);
  expect(sortedSet(whole.assets.map(({ region }) => region!))).toEqual([
    'eu',
    'europe-west1',
    'global',
  ]);
  expect(JSON.stringify(whole)).not.toContain('hunter2');
  google.pageSize = 1;
  expect(await scan()).toEqual(whole);
});

test('rechecking an asset takes at most 10 requests, and notices that it is gone', async () => {
  const { google, project, scan } = await connect();
  const whole = await scan();
  for (const finding of whole.findings) {
    const asset = whole.assets.find(({ externalId }) => externalId === finding.externalId);
    google.requests.length = 0;
    expect((await scan({ asset, rules: [finding.rule] })).findings).toEqual([finding]);
    expect(google.requests.length).toBeLessThanOrEqual(10);
  }
  for (const list of Object.values(project)) if (Array.isArray(list)) list.length = 0;
  for (const asset of whole.assets.filter(({ kind }) => kind !== 'project')) {
    expect(await scan({ asset })).toMatchObject({ assets: [], findings: [] });
  }
});

describe('only the listed reads', () => {
  test('are sent, and each of them is', async () => {
    const { google, project, connection, scan } = await connect({ pageSize: 2 });
    delete project.buckets[0].iamConfiguration;
    await gcp.listAccounts(connection);
    for (const asset of (await scan()).assets) await scan({ asset });
    expect(new Set(google.requests.map(callOf))).toEqual(new Set(NAMES));
  });

  test('are on the list: nothing that writes or gives a secret', () => {
    for (const { method, path, verb = '', body } of Object.values<CallInfo>(CALLS)) {
      expect(`${method} ${verb}`).toMatch(
        /^(GET (|:search|:getIamPolicy)|POST :(getIamPolicy|testIamPermissions|getEffectiveOrgPolicy))$/,
      );
      expect(body !== undefined).toBe(method === 'POST');
      expect(path).not.toMatch(/keyString|secrets|serialPort|\/o\b|tables|hmac|keys\/\*$|\*\/\*/);
    }
  });

  test.each<[Call, string]>([
    ['apikeys.keys.list', 'projects/p/locations/global/keys/k1/keyString'],
    ['storage.buckets.get', 'b/files/o/secret.txt'],
    ['storage.buckets.get', 'b/..'],
    ['resourcemanager.projects.getIamPolicy', 'folders/7'],
  ])('can leave the client: not %s of %s', async (call, name) => {
    const { google, connection } = await connect();
    await expect(new GoogleCloud(connection).get(call, name, z.unknown())).rejects.toThrow(
      'list of reads',
    );
    expect(google.requests).toEqual([]);
  });

  test('are sent, whatever a page token or a name holds', async () => {
    const { google, project, scan } = await connect({
      intercept: (request) =>
        request.url.searchParams.has('pageToken')
          ? undefined
          : on('cloudkms.keyRings.list', ok({ nextPageToken: '/../x:decrypt?a=b#' }))(request),
    });
    project.cryptoKeys[0].name += ':decrypt?x=';
    await scan({ rules: ['gcp-kms-public'] });
    expect(google.requests.map(callOf)).toContain('cloudkms.cryptoKeys.getIamPolicy');
    expect(google.requests.map(callOf)).not.toContain(undefined);
  });
});

describe('what cannot be read', () => {
  test.each([
    ['denied', DENIED],
    ['answered with nonsense', ok({ unexpected: true })],
    ['off for the OAuth client', apiDisabled('555')],
  ])('is unknown for every rule, with each call %s in turn', async (_name, reply) => {
    const { google, project, scan } = await connect();
    Object.assign(project.buckets[0], {
      iamConfiguration: {},
      acl: [{ entity: 'allUsers', role: 'READER' }],
    });
    const whole = await scan();
    const unknown: string[] = [];
    for (const call of new Set(google.requests.slice(1).map(callOf))) {
      google.intercept = on(call!, reply);
      const result = await scan();
      expectNothingLostSilently(result, whole);
      expect(rulesWith(result, 'unknown'), call).not.toEqual([]);
      unknown.push(...rulesWith(result, 'unknown'));
    }
    expect(sortedSet(unknown)).toEqual(CODES);
  });

  test.each<[string, string, (request: SeenRequest) => Reply | undefined, string]>([
    [
      'a later page fails',
      'gcp-sql-tls',
      ({ url }) => (url.searchParams.has('pageToken') ? GOOGLE_ERRORS.down : undefined),
      'status 503',
    ],
    [
      'its pages loop',
      'gcp-sql-tls',
      on('cloudsql.instances.list', ok({ nextPageToken: 'again' })),
      'never end',
    ],
    [
      'a region is down',
      'gcp-sql-tls',
      on('cloudsql.instances.list', ok({ warnings: [{ code: 'REGION_UNREACHABLE' }] })),
      'every location',
    ],
    [
      'a zone is down',
      'gcp-vm-public-ip',
      on(
        'compute.instances.list',
        ok({ items: { 'zones/a': { warning: { code: 'UNREACHABLE' } } } }),
      ),
      'every location',
    ],
    [
      'the scope was not granted',
      'gcp-sql-tls',
      on('cloudsql.instances.list', GOOGLE_ERRORS.noScope),
      'cloud-platform',
    ],
  ])('hides a whole list when %s', async (_name, rule, intercept, evidence) => {
    const { scan } = await connect({ pageSize: 1, intercept });
    const { findings } = await scan({ rules: [rule] });
    expect(findings).toMatchObject([
      { verdict: 'unknown', evidence: expect.stringContaining(evidence) },
    ]);
  });
});

describe('an API that is off in the scanned project', () => {
  test.each<[Call, string]>([
    ['compute.firewalls.list', 'gcp-firewall-ssh'],
    ['compute.instances.list', 'gcp-vm-os-login'],
    ['storage.buckets.list', 'gcp-storage-public'],
    ['bigquery.datasets.list', 'gcp-bigquery-public'],
    ['cloudkms.locations.list', 'gcp-kms-public'],
  ])('means that %s has nothing to list', async (call, rule) => {
    const { scan } = await connect({ intercept: on(call, apiDisabled('1001')) });
    const elsewhere: object = { clientId: '555-abc.apps.googleusercontent.com' };
    expect(await scan({ rules: [rule] }, elsewhere)).toMatchObject({ findings: [], hidden: [] });
  });

  test.each<[Call, string, object]>([
    ['iam.serviceAccounts.list', 'gcp-iam-sa-user-key', {}],
    ['apikeys.keys.list', 'gcp-api-key-unrestricted', {}],
    ['cloudsql.instances.list', 'gcp-sql-tls', { clientId: '555-abc.apps.googleusercontent.com' }],
    [
      'storage.buckets.list',
      'gcp-storage-public',
      { clientId: '1001-a.apps.googleusercontent.com' },
    ],
    ['bigquery.datasets.list', 'gcp-bigquery-public', {}],
  ])('proves nothing for %s of %s with %j', async (call, rule, changes) => {
    const { scan } = await connect({ intercept: on(call, apiDisabled('1001')) });
    const { findings } = await scan({ rules: [rule] }, changes);
    expect(findings).toMatchObject([
      {
        verdict: 'unknown',
        gap: { cause: 'disabled', cure: expect.stringContaining('project 1001') },
      },
    ]);
  });
});

test('a 404 that is not Google’s does not make a bucket gone', async () => {
  const intercept = on('storage.buckets.getIamPolicy', { status: 404, body: 'Not Found' });
  const { project, scan } = await connect({ intercept });
  project.buckets[0].iamConfiguration = {};
  expect((await scan({ rules: ['gcp-storage-public'] })).findings).toMatchObject([
    { verdict: 'unknown' },
  ]);
});

test('a throttled call is sent again, in both of Google’s forms', async () => {
  const refusals = [
    GOOGLE_ERRORS.rateLimit,
    { ...GOOGLE_ERRORS.quota, headers: { 'retry-after': '0' } },
  ];
  const { scan } = await connect({
    intercept: (request) =>
      callOf(request) === 'cloudsql.instances.list' ? refusals.pop() : undefined,
  });
  expect(rulesWith(await scan(SQL), 'pass')).toEqual(SQL.rules);
  expect(refusals).toEqual([]);
});

test('an expired token is renewed, and one that stays refused ends the scan', async () => {
  const { connection, scan } = await connect({ acceptsToken: (token) => token === 'fresh' });
  const token = async (refused?: string) => (refused ? 'fresh' : 'stale');
  expect(rulesWith(await scan(SQL, { token }), 'pass')).toEqual(SQL.rules);
  await expect(scan()).rejects.toMatchObject({ name: 'ConnectionError', problem: 'expired' });
  await expect(gcp.listAccounts(connection)).rejects.toMatchObject({ problem: 'expired' });
});

test.each<[string, (test: Awaited<ReturnType<typeof connect>>) => unknown, string]>([
  ['denied', ({ google }) => google.denied.add(GCP_PRODUCTION), 'denied'],
  [
    'gone',
    ({ google }) =>
      (google.intercept = ({ url }) =>
        url.pathname.endsWith(GCP_PRODUCTION) ? GOOGLE_ERRORS.notFound : undefined),
    '404',
  ],
  ['shut down', ({ project }) => (project.project.state = 'DELETE_REQUESTED'), 'shut down'],
  [
    'not named by its id',
    ({ connection }) => (connection.account = 'My Project'),
    'not a project id',
  ],
])('a project that is %s is refused, while another scans', async (_name, change, message) => {
  const connected = await connect();
  change(connected);
  await expect(connected.scan()).rejects.toMatchObject({
    problem: 'role',
    message: expect.stringContaining(message),
  });
  const other = await connected.scan(SQL, { account: GCP_STAGING });
  expect([other.account, rulesWith(other, 'pass')]).toEqual([GCP_STAGING, SQL.rules]);
});

test('projects are listed by name, without those that are shut down', async () => {
  const { google, project, connection } = await connect({ pageSize: 1 });
  project.project.displayName = 'zeta';
  google.projects.push({
    ...project,
    project: { ...project.project, projectId: 'old-one', state: 'DELETE_REQUESTED' },
  });
  expect(await gcp.listAccounts(connection)).toEqual([
    { account: GCP_STAGING, name: 'Staging' },
    { account: GCP_PRODUCTION, name: 'zeta' },
  ]);
});
