import { describe, expect, test } from 'vitest';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import { type Call, CALLS, isCall } from '../../../src/scanner/platforms/azure/calls.ts';
import { ArmClient } from '../../../src/scanner/platforms/azure/client.ts';
import { azure } from '../../../src/scanner/platforms/azure/platform.ts';
import { azureError } from '../../support/azure/stand-in.ts';
import { AZURE_PRODUCTION, AZURE_STAGING } from '../../support/azure/subscription.ts';
import { ok, type Reply, type SeenRequest } from '../../support/cloud/json-server.ts';
import { expectNothingLostSilently, rulesWith } from '../../support/cloud/scans.ts';
import { connect } from './harness.ts';

const NAMES = Object.keys(CALLS) as Call[];
const CODES = azure.rules.map(({ code }) => code).sort();
const VAULT_RULES = CODES.filter((code) => code.startsWith('azure-keyvault'));
const SCOPE = `/subscriptions/${AZURE_PRODUCTION}`;

const callOf = ({ url }: SeenRequest) => NAMES.find((call) => isCall(call, url));
const on = (call: Call, reply: Reply) => (request: SeenRequest) =>
  callOf(request) === call ? reply : undefined;

test('a healthy subscription passes every rule, whatever the size of its pages', async () => {
  const { arm, scan } = await connect();
  const whole = await scan();
  expect(rulesWith(whole, 'pass')).toEqual(CODES);
  expect(whole.findings).toHaveLength(CODES.length);
  arm.pageSize = 1;
  expect(await scan()).toEqual(whole);
});

test('rechecking an asset takes at most 10 requests, and notices that it is gone', async () => {
  const { arm, subscription, scan } = await connect();
  const whole = await scan();
  for (const finding of whole.findings) {
    const asset = whole.assets.find(({ externalId }) => externalId === finding.externalId);
    arm.requests.length = 0;
    expect((await scan({ asset, rules: [finding.rule] })).findings).toEqual([finding]);
    expect(arm.requests.length).toBeLessThanOrEqual(10);
  }
  subscription.resources.length = 0;
  for (const asset of whole.assets.filter(({ kind }) => kind !== 'subscription')) {
    expect(await scan({ asset })).toMatchObject({ assets: [], findings: [] });
  }
});

describe('only the listed reads', () => {
  test('are sent, and each of them is', async () => {
    const { arm, connection, scan } = await connect({ pageSize: 2 });
    await azure.listAccounts(connection);
    const { assets } = await scan();
    await scan({ asset: assets.find(({ kind }) => kind === 'subnet') });
    expect(sortedSet(arm.requests.map(({ method }) => method))).toEqual(['GET']);
    expect(new Set(arm.requests.map(callOf))).toEqual(new Set(NAMES));
  });

  test('are on the list: nothing that writes or gives a secret', () => {
    for (const { action, paths } of Object.values(CALLS)) {
      expect(action).toMatch(/\/read$/);
      expect(paths.join(' ')).not.toMatch(
        /\/(list\w*|\w*keys|secrets|appsettings|connectionstrings|publish\w*|\w*credentials?)\b|config\/\*|\*\/\*/i,
      );
    }
  });

  test.each([
    `${SCOPE}/resourceGroups/Main/providers/Microsoft.Storage/storageAccounts/files/listKeys`,
    `${SCOPE}/resourceGroups/Main/providers/Microsoft.Storage/storageAccounts/..`,
    `${SCOPE}/resourceGroups/Main/providers/Microsoft.Storage/storageAccounts/files\\listKeys`,
    `${SCOPE}/providers/Microsoft.Web/sites`,
  ])('can leave the client: not %s', async (path) => {
    const { arm, connection } = await connect();
    await expect(
      new ArmClient(connection).list('storageAccounts', path, null as never),
    ).rejects.toThrow('list of reads');
    expect(arm.requests).toEqual([]);
  });

  test.each<[string, (link: URL) => void]>([
    ['another path', (link) => (link.pathname += '/keys/secrets')],
    [
      'another subscription',
      (link) => (link.pathname = link.pathname.replace(AZURE_PRODUCTION, AZURE_STAGING)),
    ],
    ['another version', (link) => link.searchParams.set('api-version', '2015-06-01')],
    ['another origin', (link) => (link.protocol = 'http:')],
  ])('are followed from a paging link: not one to %s', async (_name, change) => {
    const link = new URL(
      `https://management.azure.com${SCOPE}/providers/Microsoft.KeyVault/vaults`,
    );
    link.searchParams.set('api-version', CALLS.vaults.version);
    change(link);
    const { arm, scan } = await connect({
      intercept: on('vaults', ok({ value: [], nextLink: link.href })),
    });
    expect(rulesWith(await scan({ rules: VAULT_RULES }), 'unknown')).toEqual(VAULT_RULES);
    expect(arm.requests.map(callOf)).toEqual(['subscriptions', 'permissions', 'vaults']);
  });
});

describe('what cannot be read', () => {
  const reads = NAMES.filter((call) => !['subscriptions', 'permissions', 'subnet'].includes(call));

  test.each([
    ['denied', azureError(403, 'AuthorizationFailed')],
    ['answered with nonsense', ok({ unexpected: true })],
  ])('is unknown for every rule, with each call %s in turn', async (_name, reply) => {
    const { arm, subscription, scan } = await connect();
    for (const plan of [subscription.serversPlan, ...subscription.otherPlans])
      plan.properties.pricingTier = 'Free';
    const whole = await scan();
    const unknown: string[] = [];
    for (const call of reads) {
      arm.intercept = on(call, reply);
      const result = await scan();
      expectNothingLostSilently(result, whole);
      unknown.push(...rulesWith(result, 'unknown'));
    }
    expect(sortedSet(unknown)).toEqual(CODES);
  });

  test('is unknown where Azure would leave it out of a list silently', async () => {
    const { subscription, scan } = await connect();
    subscription.remove(subscription.vault);
    subscription.permissions[0]!.notActions.push('microsoft.keyvault/*');
    const result = await scan();
    expect(rulesWith(result, 'unknown')).toEqual(VAULT_RULES);
    expect(result.hidden).toMatchObject([
      { kind: 'key-vault', gap: { cause: 'denied', cure: expect.stringContaining('Reader') } },
    ]);
  });

  test.each<[string, (request: SeenRequest) => Reply | undefined, string]>([
    [
      'a later page fails',
      ({ url }) =>
        url.searchParams.get('$skiptoken') && url.pathname.endsWith('vaults')
          ? azureError(500, 'InternalServerError')
          : undefined,
      'status 500',
    ],
    [
      'its pages loop',
      ({ url }) =>
        url.pathname.endsWith('vaults')
          ? ok({ value: [], nextLink: `https://management.azure.com${url.pathname}${url.search}` })
          : undefined,
      'never end',
    ],
    ['its version is retired', on('vaults', azureError(404, 'InvalidResourceType')), 'API version'],
  ])('hides a whole list when %s', async (_name, intercept, evidence) => {
    const { scan } = await connect({ pageSize: 1, intercept });
    const { findings } = await scan({ rules: ['azure-keyvault-rbac'] });
    expect(findings).toMatchObject([
      { verdict: 'unknown', evidence: expect.stringContaining(evidence) },
    ]);
  });

  test('is not taken for deleted when its version is retired', async () => {
    const { arm, scan } = await connect();
    const asset = (await scan({ rules: VAULT_RULES })).assets.find(
      ({ kind }) => kind === 'key-vault',
    );
    arm.intercept = on('vaults', azureError(404, 'InvalidResourceType'));
    expect(rulesWith(await scan({ asset }), 'unknown')).toEqual(VAULT_RULES);
  });
});

test('a provider that is not registered holds nothing, and Defender is then off', async () => {
  const { scan } = await connect({
    intercept: (request) =>
      on('clusters', azureError(409, 'MissingSubscriptionRegistration'))(request) ??
      on('pricings', azureError(404, 'Subscription Not Registered'))(request),
  });
  const { findings } = await scan({ rules: ['azure-aks-public-api', 'azure-defender-plans'] });
  expect(findings).toMatchObject([
    { verdict: 'fail', evidence: expect.stringContaining('Servers, Storage, SQL and Key Vault') },
  ]);
});

test('a throttled call is sent again', async () => {
  const refusals = [{ ...azureError(429, 'TooManyRequests'), headers: { 'retry-after': '0' } }];
  const { scan } = await connect({
    intercept: (request) => (callOf(request) === 'vaults' ? refusals.pop() : undefined),
  });
  expect(rulesWith(await scan({ rules: VAULT_RULES }), 'pass')).toEqual(VAULT_RULES);
  expect(refusals).toEqual([]);
});

test('an expired token is renewed, and one that stays refused ends the scan', async () => {
  const { connection, scan } = await connect({ acceptsToken: (token) => token === 'fresh' });
  const token = async (refused?: string) => (refused ? 'fresh' : 'stale');
  expect(rulesWith(await scan({ rules: VAULT_RULES }, { token }), 'pass')).toEqual(VAULT_RULES);
  await expect(scan()).rejects.toMatchObject({ name: 'ConnectionError', problem: 'expired' });
  await expect(azure.listAccounts(connection)).rejects.toMatchObject({ problem: 'expired' });
});

test.each<[string, (test: Awaited<ReturnType<typeof connect>>) => unknown, string]>([
  ['denied', ({ arm }) => arm.denied.add(AZURE_PRODUCTION), 'denied'],
  ['gone', ({ arm }) => arm.subscriptions.shift(), 'gone'],
  ['disabled', ({ subscription }) => (subscription.state = 'Disabled'), 'is disabled'],
  [
    'readable only in one resource group',
    ({ subscription }) => (subscription.permissions = []),
    'no role',
  ],
  [
    'in another tenant',
    ({ arm }) =>
      (arm.intercept = ({ url }) =>
        url.pathname === SCOPE ? azureError(401, 'InvalidAuthenticationTokenTenant') : undefined),
    'tenant',
  ],
  [
    'not named by its id',
    ({ connection }) => (connection.account = '../tenants'),
    'not a subscription id',
  ],
])('a subscription that is %s is refused, while another scans', async (_name, change, message) => {
  const connected = await connect();
  change(connected);
  await expect(connected.scan()).rejects.toMatchObject({
    problem: 'role',
    message: expect.stringContaining(message),
  });
  const other = await connected.scan({ rules: VAULT_RULES }, { account: AZURE_STAGING });
  expect([other.account, rulesWith(other, 'pass')]).toEqual([AZURE_STAGING, VAULT_RULES]);
});

test('subscriptions are listed by name, without the disabled', async () => {
  const { arm, subscription, connection } = await connect({ pageSize: 1 });
  subscription.displayName = 'zeta';
  arm.subscriptions.push({
    ...subscription,
    subscriptionId: AZURE_STAGING.replace(/2$/, '3'),
    state: 'Disabled',
  });
  expect(await azure.listAccounts(connection)).toEqual([
    { account: AZURE_STAGING, name: 'Staging' },
    { account: AZURE_PRODUCTION, name: 'zeta' },
  ]);
});
