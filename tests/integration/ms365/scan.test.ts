import { describe, expect, test } from 'vitest';
import { sortedSet } from '../../../src/scanner/engine/order.ts';
import { ms365 } from '../../../src/scanner/platforms/ms365/platform.ts';
import { roster } from '../../../src/scanner/platforms/ms365/roster.ts';
import { DENIED, findingsOf, setUpMs365 } from '../../support/ms365/scans.ts';
import {
  daysAgo,
  domain,
  grant,
  guest,
  type Json,
  policy,
  TENANT_ID,
  user,
} from '../../support/ms365/tenant.ts';

const { graph, scan } = await setUpMs365();

const INBOX = { rules: ['m365-inbox-forwarding'] };
const jwt = (claims: Json) => ({
  token: async () => `e30.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.c2ln`,
});

test('a healthy tenant passes every rule, by reads alone, each made once', async () => {
  const { findings, hidden, blocked } = await scan();
  expect(findings.filter(({ verdict }) => verdict !== 'pass')).toEqual([]);
  expect(sortedSet(findings.map(({ rule }) => rule))).toHaveLength(ms365.rules.length);
  expect({ hidden, blocked }).toEqual({ hidden: [], blocked: undefined });
  expect(sortedSet(graph.requests.filter((line) => !line.startsWith('GET ')))).toEqual([
    'POST /v1.0/$batch',
  ]);
  expect(graph.reads.filter((line) => !line.startsWith('GET '))).toEqual([]);
  expect(graph.reads.toSorted()).toEqual(sortedSet(graph.reads));
});

test('neither the size of pages nor the order of lists changes the result', async () => {
  const now = Date.now();
  const whole = await scan({ now });
  graph.pageSize = 1;
  for (const value of Object.values(graph.tenant)) if (Array.isArray(value)) value.reverse();
  expect(JSON.stringify(await scan({ now }))).toBe(JSON.stringify(whole));
});

test('no part of a client secret is kept', async () => {
  expect(JSON.stringify(await scan())).not.toContain(
    graph.tenant.applications[0]!.passwordCredentials[0].hint,
  );
});

test('a free tenant with security defaults completes, and says which licence each gap needs', async () => {
  Object.assign(graph.tenant, { servicePlans: [], policies: [], securityDefaults: true });
  const result = await scan();
  const gaps = result.findings.flatMap((one) =>
    one.verdict === 'pass'
      ? []
      : `${one.rule} ${one.verdict === 'unknown' && one.gap.cause} ${/P\d/.exec(one.evidence)?.[0]}`,
  );
  expect(gaps).toEqual([
    'm365-admin-permanent unlicensed P2',
    'm365-admin-phishing-resistant unlicensed P1',
    'm365-device-code-flow unlicensed P1',
    'm365-inactive-user unlicensed P1',
    'm365-managed-device unlicensed P1',
    'm365-risky-user unlicensed P2',
    'm365-sign-in-risk-policy unlicensed P2',
    'm365-user-risk-policy unlicensed P2',
  ]);
  expect(findingsOf(result, 'm365-legacy-auth', 'pass')).toHaveLength(1);
  expect(roster(result).accounts?.[0]).toMatchObject({
    name: 'Ada',
    hasMfa: true,
    lastSeenAt: null,
  });
});

test('a disabled guest with no MFA is an asset with no finding', async () => {
  graph.tenant.users.push(guest('old', { accountEnabled: false, signInActivity: undefined }));
  const { assets, findings } = await scan();
  expect(assets.map(({ externalId }) => externalId)).toContain('user/id-old');
  expect(findings.filter(({ externalId }) => externalId === 'user/id-old')).toEqual([]);
});

test.each(['id-CY', 'CY@contoso.example', ' cy.mail@contoso.example '])(
  'an emergency account can be declared as %j',
  async (name) => {
    graph.tenant.users[2]!.mail = 'Cy.Mail@contoso.example';
    graph.tenant.policies = [policy('MFA', grant(['mfa']), { users: { excludeUsers: ['id-cy'] } })];
    const { findings } = await scan(
      { rules: ['m365-mfa-all-users'] },
      { emergencyAccounts: [name] },
    );
    expect(findings).toMatchObject([{ verdict: 'pass' }]);
  },
);

test('reads of each user go twenty to a request', async () => {
  graph.tenant.users = Array.from({ length: 1200 }, (_, index) => user(`u${index}`));
  graph.tenant.servicePlans = [];
  const { findings } = await scan({ rules: ['m365-inbox-forwarding', 'm365-user-mfa-registered'] });
  expect(findings.filter(({ verdict }) => verdict === 'pass')).toHaveLength(2400);
  expect(graph.requests.filter((line) => line.includes('$batch')).length).toBeLessThan(126);
});

test('a finding from the registration report carries its time, and Verify fix goes round it', async () => {
  const report = { isMfaRegistered: false, lastUpdatedDateTime: daysAgo(1) };
  graph.tenant.users = [user('cy', { report })];
  const rules = ['m365-user-mfa-registered'];
  const result = await scan({ rules });
  const at = Date.parse(report.lastUpdatedDateTime);
  expect(result.findings).toMatchObject([{ verdict: 'fail', observedAt: at }]);
  expect(result.dataTimes).toEqual([{ label: 'MFA registration report', at }]);
  for (const asset of [undefined, result.assets.find(({ kind }) => kind === 'user')]) {
    const { findings } = await scan({ rules, asset, live: true });
    expect(findings).toEqual([expect.not.objectContaining({ observedAt: at })]);
    expect(findings).toMatchObject([{ verdict: 'pass' }]);
  }
});

test('Verify fix finds that an asset was deleted', async () => {
  const { assets } = await scan();
  Object.assign(graph.tenant, {
    users: [],
    groups: [],
    domains: [],
    applications: [],
    servicePrincipals: [],
  });
  for (const asset of assets.filter(({ kind }) => kind !== 'tenant')) {
    expect(await scan({ asset, live: true })).toMatchObject({ assets: [], findings: [] });
  }
});

test('one user whose state Graph withholds is unknown alone', async () => {
  graph.tenant.users.push(user('odd', { accountEnabled: null }));
  const result = await scan();
  const open = result.findings.filter(({ verdict }) => verdict !== 'pass');
  expect(sortedSet(open.map(({ externalId, verdict }) => `${externalId} ${verdict}`))).toEqual([
    'user/id-odd unknown',
  ]);
  expect(roster(result).accounts?.at(-1)).toMatchObject({
    name: 'Odd',
    isActive: null,
    hasMfa: null,
  });
});

describe('inbox rules', () => {
  test.each([
    ['is said to be delegated', { isAppOnly: false }],
    ['has no roles', jwt({ scp: 'Directory.Read.All' })],
    ['lacks the permission', { isAppOnly: true, ...jwt({ roles: ['Directory.Read.All'] }) }],
  ])('are one unknown, with no request, when the token %s', async (_, connection) => {
    const { findings, blocked } = await scan(INBOX, connection);
    expect(findings).toMatchObject([
      {
        externalId: `tenant/${TENANT_ID}`,
        gap: { cause: 'denied', cure: expect.stringContaining('admin consent link') },
      },
    ]);
    expect(blocked).toMatchObject([{ rule: 'm365-inbox-forwarding' }]);
    expect(graph.reads.join()).not.toContain('messageRules');
  });

  test('are read when the token has the role', async () => {
    const result = await scan(INBOX, jwt({ roles: ['MailboxSettings.Read'] }));
    expect(findingsOf(result, 'm365-inbox-forwarding', 'pass')).toHaveLength(3);
  });
});

describe('the roster', () => {
  test('has each person’s own addresses, and the verified domains', async () => {
    graph.tenant.domains.push(
      domain('Brand.example'),
      domain('next.example', { isVerified: false }),
    );
    graph.tenant.users = [
      user('ada', {
        mail: 'Ada.L@contoso.example',
        proxyAddresses: [
          'smtp:a@Brand.example',
          'SMTP:Ada.L@contoso.example',
          'SIP:sip@contoso.example',
          'X500:/o=x',
        ],
        otherMails: ['assistant@contoso.example'],
      }),
      user('bo', {
        mail: null,
        proxyAddresses: [],
        otherMails: ['home@else.example'],
        accountEnabled: false,
        signInActivity: undefined,
      }),
      guest('gus'),
      guest('h_i', { mail: null, proxyAddresses: [] }),
    ];
    const { accounts, domains } = roster(await scan());
    expect(domains).toEqual(['brand.example', 'contoso.example']);
    expect(accounts).toEqual([
      {
        externalId: 'user/id-ada',
        name: 'Ada',
        emails: ['ada.l@contoso.example', 'a@brand.example', 'ada@contoso.example'],
        isActive: true,
        isGuest: false,
        label: 'Admin',
        isAdmin: true,
        hasMfa: true,
        lastSeenAt: Date.parse(graph.tenant.users[0]!.signInActivity.lastSuccessfulSignInDateTime),
        passwordSetAt: Date.parse('2025-01-15T10:00:00Z'),
        hasKeys: false,
      },
      expect.objectContaining({
        emails: ['bo@contoso.example'],
        isActive: false,
        hasMfa: null,
        lastSeenAt: 'never',
      }),
      expect.objectContaining({
        emails: ['gus@partner.example'],
        label: 'Guest',
        isGuest: true,
        hasMfa: null,
      }),
      expect.objectContaining({ emails: ['h_i@partner.example'] }),
    ]);
  });

  test('has null for what could not be read', async () => {
    graph.intercept = (path) =>
      /^\/(reports|roleM|domains)|signInActivity/.test(path) ? DENIED : undefined;
    const { accounts, domains } = roster(await scan());
    expect(domains).toBeNull();
    expect(accounts?.[0]).toMatchObject({
      isActive: true,
      isAdmin: null,
      hasMfa: null,
      lastSeenAt: null,
    });
    graph.intercept = (path) => (path.startsWith('/users') ? DENIED : undefined);
    expect(roster(await scan()).accounts).toBeNull();
  });
});
