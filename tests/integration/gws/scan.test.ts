import { expect, test, vi } from 'vitest';
import type { ScanResult } from '../../../src/scanner/engine/result.ts';
import { GWS_SCOPES } from '../../../src/scanner/platforms/gws/connection.ts';
import { gws } from '../../../src/scanner/platforms/gws/platform.ts';
import { GOOGLE_ERRORS, type Reply } from '../../support/gws/errors.ts';
import type { SeenRequest } from '../../support/gws/stand-in.ts';
import {
  googlePolicy,
  googleUser,
  googleWarning,
  GWS_CUSTOMER,
  GWS_DOMAIN,
  healthyTenant,
} from '../../support/gws/tenant.ts';
import { connect, findingsOf, NOW, SCOPE } from './harness.ts';

const waits = vi.hoisted(() => [] as number[]);
vi.mock('node:timers/promises', async (original) => ({
  ...(await original<object>()),
  setTimeout: async (ms: number) => void waits.push(ms),
}));

const ok = (body: unknown): Reply => ({ status: 200, body });
const at = (end: string, reply: Reply) => ({
  intercept: ({ url }: SeenRequest) => (url.pathname.endsWith(end) ? reply : undefined),
});
const keysOf = ({ findings }: ScanResult, verdict: string) =>
  findings
    .filter((each) => each.verdict === verdict)
    .map((each) => `${each.rule} ${each.externalId}`);

/** Has a failure behind every read. */
function troubledTenant() {
  const tenant = healthyTenant();
  tenant.users.push(googleUser('dee', { isEnrolledIn2Sv: false }));
  tenant.asps['id-dee'] = [{ codeId: 1, name: 'Scanner' }];
  tenant.tokens['id-dee'] = [{ clientId: 'app', scopes: [`${SCOPE}drive`] }];
  tenant.activities = ['gov_attack_warning', 'suspicious_login', 'suspicious_login'].map((name) =>
    googleWarning(name, 'dee@example.org', NOW),
  );
  tenant.groups = ['a', 'b', 'c'].map((id) => ({ id, email: `${id}@example.org` }));
  tenant.policies.push(
    googlePolicy('gmail.pop_access', { enablePopAccess: true }, { group: 'groups/c' }),
  );
  return tenant;
}

test('a healthy tenant passes all 25 rules', async () => {
  const { scan, connection } = await connect();
  const result = await scan();
  expect(new Set(result.findings.map(({ rule }) => rule)).size).toBe(25);
  expect(keysOf(result, 'pass')).toHaveLength(result.findings.length);
  expect(await gws.identify(connection)).toEqual({ account: GWS_CUSTOMER, name: GWS_DOMAIN });
});

test('a scan only reads, and uses each scope that is asked for and no other', async () => {
  const { scan, requests } = await connect({ tenant: troubledTenant() });
  await scan();
  expect(new Set(requests.map(({ method }) => method))).toEqual(new Set(['GET']));
  expect(new Set(requests.map(({ scope }) => SCOPE + scope))).toEqual(
    new Set(GWS_SCOPES.map(({ name }) => name)),
  );
});

test('neither the size of pages nor the order of lists changes the result', async () => {
  const tenant = troubledTenant();
  const whole = await (await connect({ tenant })).scan();
  for (const list of [tenant.users, tenant.units, tenant.policies]) list.reverse();
  expect(await (await connect({ tenant, pageSize: 1 })).scan()).toEqual(whole);
  expect(keysOf(whole, 'fail')).toHaveLength(6);
});

test('policy pages are a pause apart, and an empty one is not the end', async () => {
  const intercept = ({ url }: SeenRequest) =>
    url.pathname === '/v1/policies' && !url.searchParams.has('pageToken')
      ? ok({ nextPageToken: 'from+0' })
      : undefined;
  const { scan } = await connect({ intercept, pageSize: 10 }, { policyPauseMs: 1000 });
  waits.length = 0;
  expect(keysOf(await scan(), 'unknown')).toEqual([]);
  expect(waits).toEqual([1000, 1000]);
});

test.each([
  ['/users', { ...GOOGLE_ERRORS.quota, headers: { 'retry-after': '7' } }, 7000],
  ['/users', GOOGLE_ERRORS.quota, 60_000],
  ['/policies', GOOGLE_ERRORS.quota, 60_000],
  ['/users', GOOGLE_ERRORS.rateLimit, 60_000],
  ['/policies', GOOGLE_ERRORS.tooManyAtOnce, 1000],
])('throttling of %s is waited out', async (end, reply, wait) => {
  const replies = [reply];
  const intercept = ({ url }: SeenRequest) =>
    url.pathname.endsWith(end) ? replies.pop() : undefined;
  const { scan } = await connect({ intercept }, { policyPauseMs: 1000, patience: undefined });
  waits.length = 0;
  const result = await scan({ rules: ['gws-user-2sv', 'gws-2sv-enforced'] });
  expect(keysOf(result, 'pass')).toHaveLength(5);
  expect(waits).toEqual([wait]);
});

test('an expired token is replaced, and one refused for good stops the scan', async () => {
  let current = 'old';
  const token = async (refused?: string) => (current = refused ? 'new' : current);
  const { scan, requests } = await connect({ accepts: (each) => each === 'new' }, { token });
  expect(keysOf(await scan(), 'unknown')).toEqual([]);
  expect(requests.filter((each) => each.token === 'old')).toHaveLength(1);

  const refusing = await connect({ accepts: () => false }, { token });
  await expect(refusing.scan()).rejects.toMatchObject({ problem: 'expired' });
});

const FAULTS: [string, Reply, string, string][] = [
  ['a missing scope', GOOGLE_ERRORS.noScope, 'denied', 'and allow'],
  ['a missing role', GOOGLE_ERRORS.notAdmin, 'denied', 'super admin'],
  ['an API that is off', GOOGLE_ERRORS.apiOff, 'disabled', 'Enable the'],
  ['a token that expires', GOOGLE_ERRORS.expired, 'expired', 'Re-authenticate'],
  ['an outage', GOOGLE_ERRORS.down, 'unreachable', 'later'],
  ['a strange reply', ok({ results: [] }), 'unexpected', 'Scan again'],
  ['a redirect', { status: 302, body: {}, headers: { location: '/elsewhere' } }, 'unexpected', ''],
];

test.each(FAULTS)(
  '%s, at each read in turn, hides no failure',
  async (_name, reply, cause, cure) => {
    let failing = 'nothing';
    const { scan, requests } = await connect({
      tenant: troubledTenant(),
      intercept: (request) => at(failing, reply).intercept(request),
    });
    const whole = await scan();
    for (failing of ['/users', '/asps', '/tokens', '/login', '/orgunits', '/policies']) {
      const result = await scan();
      const unknowns = result.findings.filter((each) => each.verdict === 'unknown');
      const lost = keysOf(whole, 'fail').filter((key) => !keysOf(result, 'fail').includes(key));
      expect(lost).not.toEqual([]);
      expect(unknowns.map(({ rule }) => rule)).toEqual(
        expect.arrayContaining(lost.map((key) => key.split(' ')[0])),
      );
      expect(keysOf(whole, 'pass')).toEqual(expect.arrayContaining(keysOf(result, 'pass')));
      for (const { gap } of unknowns)
        expect(gap).toMatchObject({ cause, cure: expect.stringContaining(cure) });
    }
    for (failing of ['/groups', '/domains']) {
      const result = await scan();
      expect(keysOf(result, 'fail')).toEqual(keysOf(whole, 'fail'));
      expect(gws.roster!(result).domains).toEqual(failing === '/domains' ? null : ['example.org']);
    }
    expect(requests.filter(({ scope }) => !scope)).toEqual([]);
  },
);

test.each([
  ['fails', GOOGLE_ERRORS.down],
  ['leads to itself', ok({ nextPageToken: 'from+2' })],
  ['leads to another host', ok({ nextPageToken: 'https://elsewhere.invalid/users' })],
])('a second page that %s hides the whole listing', async (_name, reply) => {
  const intercept = ({ url }: SeenRequest) =>
    url.searchParams.get('pageToken') === 'from+2' ? reply : undefined;
  const result = await (await connect({ intercept, pageSize: 2 })).scan();
  expect(result.hidden.map(({ kind }) => kind)).toEqual(['unit', 'user']);
  expect(keysOf(result, 'unknown')).toHaveLength(25);
  expect(gws.roster!(result).accounts).toBeNull();
});

test.each([
  ['gws-user-2sv', '/users', {}],
  ['gws-2sv-enforced', '/orgunits', {}],
  ['gws-2sv-enforced', '/orgunits', { organizationUnits: healthyTenant().units.slice(0, 1) }],
  [
    'gws-super-admin-recovery',
    '/policies',
    { policies: [googlePolicy('gmail.x', {}, { path: '/Other' })] },
  ],
  [
    'gws-suspicious-login',
    '/login',
    { items: [{ id: { time: '2026-06-15T00:00:00Z' }, events: [{ name: 'suspicious_login' }] }] },
  ],
])('%s is unknown when the answer to %s cannot be right', async (code, end, body) => {
  const { findings } = await (await connect(at(end, ok(body)))).scan({ rules: [code] });
  expect(findings).toMatchObject([{ verdict: 'unknown', externalId: GWS_CUSTOMER }]);
});

test('without the optional scope, one request makes its two rules unknown', async () => {
  const optional = 'admin.directory.user.security';
  const { scan, requests } = await connect({ withoutScopes: [optional] });
  const result = await scan();
  expect(result.blocked?.map(({ rule }) => rule)).toEqual([
    'gws-app-passwords',
    'gws-risky-oauth-app',
  ]);
  expect(findingsOf(result, 'gws-app-passwords')['example.org']!.evidence).toContain(optional);
  expect(requests.filter(({ scope }) => scope === optional)).toHaveLength(1);
});

test('Verify fix takes at most 10 requests in a large tenant, and agrees with the scan', async () => {
  const { scan, tenant, requests } = await connect({ tenant: troubledTenant() });
  const whole = await scan();
  tenant.users.push(...Array.from({ length: 6000 }, (_, i) => googleUser(`u${i}`)));
  tenant.groups.push(...Array.from({ length: 3000 }, (_, i) => ({ id: `${i}`, email: `g${i}` })));
  for (const asset of whole.assets) {
    requests.length = 0;
    const { findings, assets } = await scan({ asset, live: true });
    expect(requests.length).toBeLessThanOrEqual(10);
    expect(findings).toEqual(whole.findings.filter((each) => each.externalId === asset.externalId));
    expect(asset).toMatchObject(assets[0]!);
  }
  tenant.users = tenant.users.filter(({ id }) => id !== 'id-dee');
  const deleted = whole.assets.find(({ externalId }) => externalId === 'id-dee');
  expect(await scan({ asset: deleted })).toMatchObject({ assets: [], findings: [] });
});

test('someone who may not read the customer cannot connect', async () => {
  const { connection } = await connect(at('/my_customer', GOOGLE_ERRORS.notAdmin));
  await expect(gws.identify(connection)).rejects.toMatchObject({ problem: 'role' });
});

test.each([
  ['is off', GOOGLE_ERRORS.apiOff, 'Enable'],
  ['refuses', GOOGLE_ERRORS.notAdmin, 'If you are one'],
  ['lists nothing', { status: 200, body: {} }, 'Scan again'],
])(
  'a Policy API that %s leaves the settings unknown, once connected',
  async (_how, reply, cure) => {
    const { connection, scan } = await connect(at('/policies', reply));
    expect((await gws.identify(connection)).account).toBe(GWS_CUSTOMER);
    expect((await scan({ rules: ['gws-super-admin-recovery'] })).findings).toMatchObject([
      { verdict: 'unknown', gap: { cure: expect.stringContaining(cure) } },
    ]);
  },
);

test('cancelling rejects with its reason', async () => {
  const cancel = new AbortController();
  const intercept = () => {
    cancel.abort(new Error('Cancelled'));
    return undefined;
  };
  const { scan } = await connect({ intercept });
  await expect(scan({ signal: cancel.signal })).rejects.toThrow('Cancelled');
});
