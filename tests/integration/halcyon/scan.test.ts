import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import type { ScanOptions } from '../../../src/scanner/engine/platform.ts';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import { fetchAlerts } from '../../../src/scanner/platforms/halcyon/alert-feed.ts';
import { halcyon } from '../../../src/scanner/platforms/halcyon/platform.ts';
import { halcyonSession } from '../../../src/scanner/platforms/halcyon/session.ts';
import {
  HALCYON_LOGIN,
  HALCYON_TENANT,
  halcyonAlert,
  halcyonDevice,
  halcyonError,
  healthyTenant,
  startHalcyon,
  type HalcyonTenant,
} from '../../support/halcyon/stand-in.ts';
import { daysAgo, NO_WAITING, type Json } from '../../support/json-stand-in.ts';

const api = await startHalcyon();
afterAll(api.close);
beforeEach(() => {
  Object.assign(api, {
    tenant: healthyTenant(),
    pageSize: Infinity,
    requests: [],
    intercept: undefined,
    login: HALCYON_LOGIN,
    accessTokens: new Set(['token']),
  });
});

const place = { apiUrl: api.url, patience: NO_WAITING };
const withToken = { ...place, token: async () => 'token' };
const scan = (
  options: Partial<ScanOptions> = {},
  connection: Parameters<typeof halcyon.scan>[0] = withToken,
) => halcyon.scan(connection, { now: Date.now(), ...options });
const fetchAll = () =>
  fetchAlerts(withToken, { now: Date.now(), since: 1, knownDevices: () => undefined });
const signIns = () => api.requests.flatMap(({ path }) => /auth\/(\w+)/.exec(path)?.[1] ?? []);

const device = (fields: Json) => (tenant: HalcyonTenant) =>
  tenant.devices.push(halcyonDevice('X', { id: 'x', ...fields }));
const alert =
  (fields: Json, days = 1) =>
  (tenant: HalcyonTenant) =>
    tenant.alerts.push(halcyonAlert('x', { id: 'x', ...fields }, days));
const group = (policies: Json) => (tenant: HalcyonTenant) => {
  tenant.groups.own = policies;
  device({ policyGroup: { id: 'own' } })(tenant);
};
const [PREVENTS, DETECTS] = [{ state: 'Prevention' }, { state: 'Detection' }];
const BRUTE_FORCE = {
  alertType: 'BruteForceAttempt',
  action: 'Report',
  summary: undefined,
  primaryProcess: undefined,
};

const CASES: Record<string, [verdict: string, change: (tenant: HalcyonTenant) => unknown][]> = {
  'unblocked-alert': [
    ['fail', alert({ action: 'Report' }, 400)],
    ['fail', alert({ action: 'Report', alertType: 'MaliciousFileEncryption' })],
    ['fail', alert({ action: 'Report', alertType: 'AddedLater' })],
    ['pass', alert({ action: 'Report', triageStatus: 'Reviewed' })],
    ['none', alert({})],
    ['none', alert(BRUTE_FORCE)],
    ['unknown', alert({ action: undefined })],
  ],
  'stale-alert': [
    ['fail', alert({}, 8)],
    ['fail', alert(BRUTE_FORCE, 8)],
    ['pass', alert({}, 6)],
    ['pass', alert({ triageStatus: 'Reviewed' }, 8)],
    ['none', alert({ action: 'Report' }, 8)],
    ['unknown', alert({ firstOccurredAt: 'lately' })],
  ],
  'agent-offline': [
    ['fail', device({ heartbeat: daysAgo(8) })],
    ['pass', device({ heartbeat: daysAgo(6) })],
    ['unknown', device({ heartbeat: undefined })],
  ],
  'detection-only': [
    ['fail', device({ policyGroup: { id: 'Detection' } })],
    ['fail', group({ executionGuard: { state: 'Disabled' } })],
    ['fail', group({ executionGuard: PREVENTS, halcyonLastGasp: DETECTS })],
    ['pass', device({})],
    ['unknown', group({ executionGuard: PREVENTS })],
    ['unknown', device({ policyGroup: undefined })],
    ['unknown', device({ policyGroup: { id: 'deleted' } })],
  ],
  'agent-outdated': [
    ['fail', device({ agentVersion: '2.9.7', operatingSystem: 'Windows Server 2019' })],
    ['pass', device({ agentVersion: '1.0.0', operatingSystem: 'Ubuntu 24.04' })],
    ['unknown', device({ agentVersion: undefined })],
    ['unknown', device({ operatingSystem: undefined })],
  ],
};

test('there are cases for every rule', () => {
  expect(Object.keys(CASES).map((name) => `halcyon-${name}`)).toEqual(
    halcyon.rules.map(({ code }) => code),
  );
});

describe.each(Object.entries(CASES))('%s', (name, cases) => {
  test.each(cases)('%s (case %#), and so says Verify fix', async (expected, change) => {
    change(api.tenant);
    const rules = [`halcyon-${name}`];
    const verdictIn = ({ findings }: ScanResult) =>
      findings.find(({ externalId }) => /\/x$|^tenant/.test(externalId))?.verdict ?? 'none';
    const result = await scan({ rules });
    expect(verdictIn(result)).toBe(expected);
    const asset = result.assets.find(({ resource }) => resource === 'x');
    if (!asset) return;
    api.requests = [];
    expect(verdictIn(await scan({ rules, asset }))).toBe(expected);
    expect(api.requests.length).toBeLessThanOrEqual(3);
  });
});

test('a healthy tenant passes, with only reads, however it is paged or throttled', async () => {
  const whole = await scan();
  expect(whole.account).toBe(HALCYON_TENANT);
  expect(new Set(whole.findings.map(({ rule, verdict }) => `${rule} ${verdict}`))).toEqual(
    new Set(halcyon.rules.map(({ code }) => `${code} pass`)),
  );
  expect(api.requests.filter(({ path }) => path.includes('policy-groups'))).toHaveLength(1);
  api.pageSize = 1;
  api.intercept = () =>
    api.requests.length === 12 ? { status: 429, headers: { 'retry-after': '0' } } : undefined;
  expect(await scan()).toEqual(whole);
  expect(
    new Set(api.requests.filter(({ method }) => method !== 'GET').map(({ path }) => path)),
  ).toEqual(new Set(['/v2/assets/search']));
});

test('an empty tenant, whose lists have no items, is not an error', async () => {
  Object.assign(api.tenant, { devices: [], alerts: [] });
  expect(await scan()).toMatchObject({ findings: [], hidden: [] });
  expect(await fetchAll()).toEqual({ alerts: [], isWhole: true });
});

test.each([
  ['/v2/alerts', ['stale-alert', 'unblocked-alert']],
  ['/v2/assets/search', ['agent-offline', 'agent-outdated', 'detection-only']],
  ['/v2/policy-groups', ['detection-only']],
  ['/v2/assets/id-', []],
])('with %s denied, %j are unknown and name the role', async (denied, rules) => {
  api.intercept = ({ path }) =>
    path.startsWith(denied) ? halcyonError(403, 'Forbidden') : undefined;
  const { findings } = await scan();
  for (const { code } of halcyon.rules) {
    const told = findings
      .filter(({ rule }) => rule === code)
      .map((each) => ('gap' in each ? each.gap.cure : each.verdict));
    expect([...new Set(told)]).toEqual([
      rules.some((rule) => code.endsWith(rule))
        ? expect.stringContaining('role may be too low')
        : 'pass',
    ]);
  }
});

const counted = (totalItems: number, totalPages = 1) => ({
  currentPage: 1,
  totalPages,
  totalItems,
});

test.each([
  ['pagination is missing', {}],
  ['pagination is missing', { data: [] }],
  ['it has an unknown form', []],
  ['it is not JSON', undefined],
  ['items is missing', { alerts: [halcyonAlert('a')], pagination: counted(1) }],
  [
    'triageStatus is missing or has an unknown value',
    { items: [halcyonAlert('a', { triageStatus: 'Open' })], pagination: counted(1) },
  ],
  ['its pages never end', { items: [halcyonAlert('a')], pagination: counted(9, 9) }],
])('alerts of which %s are a named error, never none (case %#)', async (problem, body) => {
  api.intercept = ({ path }) => (path === '/v2/alerts' ? { body } : undefined);
  const message = expect.stringContaining(`/v2/alerts could not be understood: ${problem}`);
  await expect(fetchAll()).rejects.toMatchObject({ problem: 'unexpected', message });
  expect((await scan()).hidden).toMatchObject([{ kind: 'alert', gap: { message } }]);
});

test('a list that is short of its count, or fails midway, closes nothing', async () => {
  api.intercept = ({ path }) =>
    path === '/v2/alerts'
      ? { body: { items: [halcyonAlert('a')], pagination: counted(2) } }
      : undefined;
  expect(await fetchAll()).toMatchObject({
    alerts: [{ asset: { name: 'PC-ADA' } }],
    isWhole: false,
  });
  expect((await scan()).hidden).toMatchObject([{ kind: 'alert' }]);
  api.pageSize = 1;
  api.intercept = ({ body }) => (body.pagination?.page === 2 ? { status: 500 } : undefined);
  expect((await scan()).hidden).toMatchObject([{ kind: 'device' }]);
});

test('a session logs in, refreshes once for all its calls, and then logs in again', async () => {
  const session = halcyonSession({ ...place, ...HALCYON_LOGIN, tenantId: HALCYON_TENANT });
  api.intercept = (_request, usual) => {
    if (api.requests.length === 3) api.accessTokens.clear();
    return usual();
  };
  expect((await scan({}, session)).hidden).toEqual([]);
  expect(signIns()).toEqual(['login', 'refresh']);
  expect(api.requests.at(-1)!.headers['x-tenantid']).toBe(HALCYON_TENANT);
  api.accessTokens.clear();
  api.refreshTokens.clear();
  expect((await scan({}, session)).hidden).toEqual([]);
  expect(signIns().slice(2)).toEqual(['refresh', 'login']);
});

test('a refused password is sent once, and an outage is not taken for one', async () => {
  const session = halcyonSession({ ...place, ...HALCYON_LOGIN, password: 'wrong' });
  for (let round = 0; round < 2; round++) {
    await expect(scan({}, session)).rejects.toMatchObject({
      problem: 'expired',
      message: 'Halcyon refused the username and password.',
    });
  }
  expect(signIns()).toEqual(['login']);
  for (const [reply, problem] of [
    [{ status: 503 }, 'unreachable'],
    [{ body: { token: 'x' } }, 'unexpected'],
    [{ status: 307, headers: { location: '/elsewhere' } }, 'unexpected'],
  ] as const) {
    api.intercept = () => reply;
    await expect(scan({}, halcyonSession({ ...place, ...HALCYON_LOGIN }))).rejects.toMatchObject({
      problem,
    });
  }
  expect(api.requests.map(({ path }) => path)).not.toContain('/elsewhere');
});

test('a bare token that has expired stops the scan', async () => {
  api.accessTokens.clear();
  await expect(scan()).rejects.toMatchObject({ problem: 'expired' });
});

test.each([
  ['its own', halcyonError(404, 'Not found'), []],
  ['a proxy’s', { status: 404 }, ['unknown']],
])('only Halcyon’s own 404 deletes a device (%s)', async (_, reply, verdicts) => {
  const rules = ['halcyon-agent-offline'];
  const asset = (await scan({ rules })).assets.find(({ kind }) => kind === 'device')!;
  api.intercept = ({ path }) => (path.startsWith('/v2/assets/') ? reply : undefined);
  expect((await scan({ rules, asset })).findings.map(({ verdict }) => verdict)).toEqual(verdicts);
});
