import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import type { ScanOptions } from '../../../src/scanner/engine/platform.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import { defender } from '../../../src/scanner/platforms/defender/platform.ts';
import {
  antivirusRow,
  DEFENDER_TENANT,
  defenderAlert,
  defenderError,
  defenderToken,
  healthyTenant,
  machine,
  startDefender,
  type DefenderTenant,
} from '../../support/defender/stand-in.ts';
import { daysAgo, NO_WAITING, type Json } from '../../support/json-stand-in.ts';

const SAMPLES = join(import.meta.dirname, '../../../../shared/samples/defender');

const api = await startDefender();
afterAll(api.close);
beforeEach(() => {
  Object.assign(api, {
    tenant: healthyTenant(),
    pageSize: Infinity,
    requests: [],
    intercept: undefined,
    acceptsToken: () => true,
  });
});

const connection = {
  token: async (_refused?: string) => defenderToken(),
  apiUrl: api.url,
  patience: NO_WAITING,
};
const scan = (options: Partial<ScanOptions> = {}, token = connection.token) =>
  defender.scan({ ...connection, token }, { now: Date.now(), ...options });
const unknownRules = ({ findings }: ScanResult) =>
  findings
    .filter(({ verdict }) => verdict === 'unknown')
    .map(({ rule }) => rule.replace('defender-', ''));

const device =
  (fields: Json, antivirus: Json | null = {}, cve?: string) =>
  (tenant: DefenderTenant) => {
    tenant.machines.push(machine('x', fields));
    if (antivirus) tenant.antivirus.push(antivirusRow('x', antivirus));
    if (cve) tenant.exposures.push(['x', cve]);
  };
const alert = (fields: Json) => (tenant: DefenderTenant) =>
  tenant.alerts.push(defenderAlert('x', fields));
const DISCOVERED = {
  onboardingStatus: 'CanBeOnboarded',
  riskScore: null,
  healthStatus: 'Inactive',
};
const OLD_MEDIUM = { severity: 'Medium', alertCreationTime: daysAgo(8) };

const CASES: Record<string, [verdict: string, change: (tenant: DefenderTenant) => unknown][]> = {
  'high-alert': [
    ['fail', alert({ status: 'InProgress' })],
    ['pass', alert({ status: 'Resolved' })],
    ['none', alert({ status: 'Resolved', lastUpdateTime: daysAgo(31) })],
    ['none', alert({ severity: 'Low' })],
    ['unknown', alert({ status: 'Unknown' })],
    ['unknown', alert({ severity: 'Critical' })],
  ],
  'stale-alert': [
    ['fail', alert(OLD_MEDIUM)],
    ['pass', alert({ ...OLD_MEDIUM, status: 'Resolved' })],
    ['pass', alert({ severity: 'Medium', alertCreationTime: daysAgo(6) })],
    ['unknown', alert({ severity: 'Medium', alertCreationTime: undefined })],
  ],
  'device-high-risk': [
    ['fail', device({ riskScore: 'High' })],
    ['pass', device({ riskScore: 'None' })],
    ['unknown', device({ riskScore: null })],
    ['unknown', device({ riskScore: 'None', healthStatus: 'Inactive' })],
    ['fail', device({ riskScore: 'High', healthStatus: 'Inactive' })],
    ['unknown', device({ riskScore: 'None', onboardingStatus: 'Pending' })],
    ['none', device(DISCOVERED)],
    ['none', device({ riskScore: 'High', isExcluded: true })],
    ['none', device({ riskScore: 'High', mergedIntoMachineId: 'pc-ada' })],
  ],
  'device-high-exposure': [
    ['fail', device({ ...DISCOVERED, exposureLevel: 'High' })],
    ['pass', device({ exposureLevel: 'Medium' })],
    ['unknown', device({ exposureLevel: undefined })],
    ['unknown', device({ exposureLevel: 'Low', healthStatus: 'NoSensorData' })],
  ],
  'device-not-onboarded': [
    ['fail', device(DISCOVERED)],
    ['none', device({ ...DISCOVERED, lastSeen: daysAgo(31) })],
    ['none', device({ onboardingStatus: 'Unsupported' })],
    ['pass', device({ onboardingStatus: undefined, onboardingstatus: 'onboarded' })],
    ['unknown', device({ onboardingStatus: undefined })],
    ['unknown', device({ ...DISCOVERED, lastSeen: '0001-01-01T00:00:00Z' })],
  ],
  'sensor-unhealthy': [
    ['fail', device({ healthStatus: 'NoSensorData' })],
    ['pass', device({})],
    ['none', device(DISCOVERED)],
    ['unknown', device({ healthStatus: null })],
  ],
  'exploitable-vulnerability': [
    ['fail', device({}, {}, 'CVE-2024-0002')],
    ['pass', device({}, {}, 'CVE-2024-0001')],
    ['pass', device({}, {}, 'CVE-2024-0003')],
    ['unknown', device({ healthStatus: 'Inactive' })],
    ['none', device(DISCOVERED)],
    ['unknown', device({ onboardingStatus: undefined })],
  ],
  'antivirus-outdated': [
    ['fail', device({}, { avMode: '2' })],
    ['fail', device({}, { avIsSignatureUpToDate: 'False' })],
    ['pass', device({}, { avMode: '1' })],
    ['unknown', device({}, { avIsSignatureUpToDate: 'Unknown' })],
    ['unknown', device({}, null)],
    ['none', device({ osPlatform: 'iOS' }, null)],
  ],
};

test('there are cases for every rule', () => {
  expect(Object.keys(CASES).map((name) => `defender-${name}`)).toEqual(
    defender.rules.map(({ code }) => code),
  );
});

describe.each(Object.entries(CASES))('%s', (name, cases) => {
  test.each(cases)('%s (case %#), and so says Verify fix', async (expected, change) => {
    change(api.tenant);
    const rules = [`defender-${name}`];
    const verdictIn = ({ findings }: ScanResult) =>
      findings.find(({ externalId }) => externalId.endsWith('/x'))?.verdict ?? 'none';
    const result = await scan({ rules });
    expect(verdictIn(result)).toBe(expected);
    const asset = result.assets.find(({ resource }) => resource === 'x');
    if (!asset) return;
    api.requests = [];
    expect(verdictIn(await scan({ rules, asset }))).toBe(expected);
    expect(api.requests.length).toBeLessThanOrEqual(3);
  });
});

test('a healthy tenant passes, with only GETs, however it is paged or throttled', async () => {
  const whole = await scan();
  expect(whole.account).toBe(DEFENDER_TENANT);
  expect(new Set(whole.findings.map(({ rule, verdict }) => `${rule} ${verdict}`))).toEqual(
    new Set(defender.rules.map(({ code }) => `${code} pass`)),
  );
  api.pageSize = 1;
  api.intercept = () =>
    api.requests.length % 9 === 0
      ? { ...defenderError(429, 'TooManyRequests'), headers: { 'retry-after': '0' } }
      : undefined;
  expect(await scan()).toEqual(whole);
  expect(new Set(api.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
});

test('a full page without a link is followed by $skip', async () => {
  api.tenant.alerts = [
    ...Array.from({ length: 10_000 }, (_, index) => ({ id: `${index}`, severity: 'Low' })),
    defenderAlert('last'),
  ];
  expect((await scan({ rules: ['defender-high-alert'] })).findings).toMatchObject([
    { externalId: 'alert/last', verdict: 'fail' },
  ]);
});

test.each([
  [40, 5],
  [901, 4],
])('%i vulnerabilities take %i calls', async (count, calls) => {
  api.tenant.vulnerabilities = Array.from({ length: count }, (_, index) => ({
    id: `CVE-${index}`,
    severity: 'High',
    publicExploit: index === count - 1,
  }));
  api.tenant.exposures = api.tenant.vulnerabilities.map(({ id }) => ['pc-ada', id]);
  const { findings } = await scan({ rules: ['defender-exploitable-vulnerability'] });
  expect(findings.map(({ evidence }) => evidence)[0]).toBe(
    `Exposed to 1 public exploit: CVE-${count - 1}.`,
  );
  expect(api.requests.filter(({ path }) => path.includes('vulnerabilities'))).toHaveLength(calls);
});

test('a vulnerability that does not say whether it has an exploit leaves the rule unknown', async () => {
  delete api.tenant.vulnerabilities[0]!.publicExploit;
  expect(unknownRules(await scan())).toEqual(['exploitable-vulnerability']);
});

test("Defender's own 404 means no devices, and any other does not", async () => {
  api.tenant.machines = [];
  expect(await scan()).toMatchObject({
    hidden: [],
    assets: [{ kind: 'alert' }, { kind: 'alert' }, { kind: 'tenant' }],
  });
  api.intercept = ({ path }) => (path === '/api/machines' ? { status: 404 } : undefined);
  expect((await scan()).hidden).toMatchObject([{ kind: 'device' }]);
});

test.each([
  ['/api/alerts', ['high-alert', 'stale-alert']],
  ['/api/deviceavinfo', ['antivirus-outdated']],
  ['/api/vulnerabilities', ['exploitable-vulnerability']],
  ['/api/vulnerabilities/machinesVulnerabilities', ['exploitable-vulnerability']],
  [
    '/api/machines',
    [
      'antivirus-outdated',
      'device-high-exposure',
      'device-high-risk',
      'device-not-onboarded',
      'exploitable-vulnerability',
      'sensor-unhealthy',
    ],
  ],
])('with %s denied, %j are unknown once each and never pass', async (denied, rules) => {
  api.intercept = ({ path }) =>
    path === denied ? defenderError(403, 'Forbidden', 'Missing application roles.') : undefined;
  const result = await scan();
  expect(unknownRules(result)).toEqual(rules);
  expect(
    result.findings.filter(({ rule }) => rules.includes(rule.replace('defender-', ''))),
  ).toEqual(
    rules.map(() =>
      expect.objectContaining({
        gap: expect.objectContaining({
          cause: 'denied',
          cure: expect.stringMatching(/Grant \w+\.Read/),
        }),
      }),
    ),
  );
});

test.each([
  ['fails', defenderError(500, 'InternalServerError')],
  ['is not found', defenderError(404, 'NotFound')],
  ['has another form', { body: { machines: [] } }],
  [
    'leads to another host',
    { body: { value: [], '@odata.nextLink': 'http://127.0.0.1:9/api/machines' } },
  ],
  [
    'leads back to itself',
    {
      body: {
        value: [],
        '@odata.nextLink': 'https://api.security.microsoft.com/api/machines?$skip=1',
      },
    },
  ],
])('a second page that %s hides every device', async (_, reply) => {
  api.pageSize = 1;
  api.intercept = ({ path, query }) =>
    path === '/api/machines' && query.has('$skip') ? reply : undefined;
  const { hidden, assets } = await scan();
  expect(hidden).toMatchObject([{ kind: 'device' }]);
  expect(assets.filter(({ kind }) => kind === 'device')).toEqual([]);
});

test('an expired token is renewed, and one that cannot be stops the scan', async () => {
  let current = 'old';
  api.acceptsToken = (token) => token.endsWith('new');
  await expect(scan()).rejects.toMatchObject({ problem: 'expired' });
  expect(
    unknownRules(
      await scan({}, async (refused) => defenderToken((current = refused ? 'new' : current))),
    ),
  ).toEqual([]);
});

test('a 401 for a missing licence, or for a fresh token, does not ask to reconnect', async () => {
  api.intercept = ({ path }) =>
    path.includes('vulnerabilities')
      ? defenderError(
          401,
          'Unauthorized',
          'Unauthorized request - reason of failure: No Tvm license',
        )
      : undefined;
  expect((await scan()).blocked).toMatchObject([{ gap: { cause: 'unlicensed' } }]);

  api.intercept = () =>
    defenderError(
      401,
      'Unauthorized',
      'Unauthorized request - reason of failure: Account mode is inactive',
    );
  await expect(defender.identify(connection)).rejects.toThrow(/no active Defender licence/);

  let issued = 0;
  api.intercept = () => defenderError(401, 'Unauthorized');
  const result = await scan({}, async (refused) => defenderToken(`${refused ? ++issued : issued}`));
  expect(unknownRules(result)).toHaveLength(8);
  expect(result.hidden[0]!.gap.message).toContain('even a new token');
  expect(issued).toBeLessThan(10);
});

test('a tenant is connected only if the token names it', async () => {
  expect(await defender.identify(connection)).toEqual({
    account: DEFENDER_TENANT,
    name: 'contoso.example',
  });
  await expect(defender.identify({ ...connection, token: async () => 'opaque' })).rejects.toThrow(
    /which tenant/,
  );
});

test.skipIf(!existsSync(SAMPLES))(
  'the published examples in ../shared/samples are understood',
  async () => {
    const sample = (name: string) =>
      JSON.parse(readFileSync(join(SAMPLES, `${name}.json`), 'utf8'));
    const bodies: Json = {
      '/api/machines': sample('machines'),
      '/api/alerts': { value: [{ ...sample('alert'), severity: 'High' }] },
      '/api/machines/1234/vulnerabilities': sample('vulnerabilities'),
      '/api/machines/1234': sample('machines').value[0],
    };
    api.intercept = ({ path }) => bodies[path] && { body: bodies[path] };
    const result = await scan();
    // They have no onboardingStatus.
    expect(unknownRules(result)).toEqual([
      'antivirus-outdated',
      'device-high-exposure',
      'device-high-risk',
      'device-not-onboarded',
      'exploitable-vulnerability',
      'sensor-unhealthy',
    ]);
    expect(result.findings).toContainEqual(
      expect.objectContaining({ evidence: 'Raised on 2021-01-26, and still new.' }),
    );
    const verified = await scan({
      rules: ['defender-exploitable-vulnerability'],
      asset: result.assets.find(({ kind }) => kind === 'device'),
    });
    expect(verified.findings).toMatchObject([
      { evidence: 'Exposed to 1 public exploit: CVE-2021-12345.' },
    ]);
    bodies['/api/machines'] = sample('machines-empty');
    expect(await scan()).toMatchObject({
      hidden: [],
      assets: [{ kind: 'alert' }, { kind: 'tenant' }],
    });
  },
);

test.each([
  ['Active', 'Low', device({ riskScore: 'Low' })],
  ['Outdated', 'None', device({}, { avMode: '2' })],
  ['Offline', 'Unknown', device({ healthStatus: 'Inactive' })],
  ['Impaired', 'High', device({ healthStatus: 'NoSensorData', riskScore: 'High' })],
  ['No agent', 'Not rated', device(DISCOVERED, null)],
  ['Unknown', 'Unknown', device({ healthStatus: null, riskScore: null })],
])('a device is shown as %s, with the risk %s', async (state, risk, change) => {
  change(api.tenant);
  const { assets, findings } = await scan();
  const asset = assets.find(({ resource }) => resource === 'x')!;
  const verdicts = findings
    .filter(({ externalId }) => externalId === asset.externalId)
    .map(({ rule, verdict }) => [rule, verdict]);
  expect(defender.device!(asset, Object.fromEntries(verdicts))).toMatchObject({ state, risk });
});
