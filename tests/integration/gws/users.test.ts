import { describe, expect, test } from 'vitest';
import { gws } from '../../../src/scanner/platforms/gws/platform.ts';
import { googleUser, googleWarning, healthyTenant, type Tenant } from '../../support/gws/tenant.ts';
import { connect, daysAgo, findingsOf, NOW, SCOPE } from './harness.ts';

const DEE = 'dee@example.org';
const NEVER = '1970-01-01T00:00:00.000Z';
const NO_2SV = { isEnrolledIn2Sv: false };

/** The verdict for one more user, their fields, a part of the evidence, and what else there is. */
type Row = [verdict: string, user: object, evidence?: string, tenant?: Partial<Tenant>];

const warned = (event: string, days: number, address = DEE) => ({
  activities: [googleWarning(event, address, Date.parse(daysAgo(days)))],
});
const app = (scopes?: string[], clientId = 'app') => ({
  tokens: { 'id-dee': [{ clientId, displayText: 'Tidy', scopes }] },
});
const LEAK = 'account_disabled_password_leak';

const ROWS: Record<string, Row[]> = {
  'gws-admin-2sv': [
    ['pass', { isAdmin: true }],
    ['fail', { isAdmin: true, ...NO_2SV }, 'super admin'],
    ['fail', { isDelegatedAdmin: true, ...NO_2SV }, 'delegated admin'],
    ['unknown', { isAdmin: undefined, ...NO_2SV }],
    ['none', NO_2SV],
    ['none', { isAdmin: true, suspended: true, ...NO_2SV }],
  ],
  'gws-user-2sv': [
    ['fail', NO_2SV],
    ['unknown', { isEnrolledIn2Sv: undefined }],
    ['none', { archived: true, ...NO_2SV }],
  ],
  'gws-inactive-user': [
    ['pass', { lastLoginTime: daysAgo(90) }],
    ['pass', { lastLoginTime: NEVER, creationTime: daysAgo(89) }],
    ['fail', { lastLoginTime: daysAgo(91) }, 'on 2026-03-16'],
    ['fail', { lastLoginTime: NEVER, creationTime: daysAgo(91) }, 'never signed in'],
    ['unknown', { lastLoginTime: undefined }],
    ['none', { lastLoginTime: NEVER, suspended: true }],
  ],
  'gws-app-passwords': [
    [
      'fail',
      {},
      '1 app password: Scanner',
      { asps: { 'id-dee': [{ codeId: 0, name: 'Scanner' }] } },
    ],
    ['unknown', {}, 'codeId', { asps: { 'id-dee': [{}] } }],
    ['none', { suspended: true }],
  ],
  'gws-risky-oauth-app': [
    ['pass', {}, '', app([`${SCOPE}drive.file`, `${SCOPE}gmail.send`, 'openid'])],
    ['pass', {}, '', app([`${SCOPE}admin.directory.user.readonly`], 'parapet')],
    [
      'fail',
      {},
      'Tidy (all of Drive, all of Gmail)',
      app(['https://mail.google.com/', `${SCOPE}drive`]),
    ],
    ['fail', {}, 'admin access', app([`${SCOPE}admin.directory.user`])],
    ['unknown', {}, 'scopes', app()],
  ],
  'gws-compromised-account': [
    ['pass', {}, '', warned(LEAK, 31)],
    ['pass', {}, '', warned(LEAK, 1, 'cy@example.org')],
    ['fail', {}, 'a leaked password on 2026-05-17', warned(LEAK, 29, 'Dee@Example.org')],
    [
      'fail',
      { aliases: ['old@example.org'] },
      'hijacked',
      warned('account_disabled_hijacked', 1, 'old@example.org'),
    ],
    [
      'fail',
      {},
      'government',
      {
        activities: [
          {
            id: { time: daysAgo(1) },
            actor: { profileId: 'id-dee' },
            events: [{ name: 'gov_attack_warning' }],
          },
        ],
      },
    ],
    ['fail', { suspended: true, suspensionReason: 'ABUSE' }, 'leaked', warned(LEAK, 1)],
    ['none', { suspended: true, suspensionReason: 'ADMIN' }, '', warned(LEAK, 1)],
  ],
  'gws-suspicious-login': [
    ['pass', {}, '', warned('suspicious_login', 8)],
    ['fail', {}, 'on 2026-06-09', warned('suspicious_login', 6)],
    ['none', { suspended: true }, '', warned('suspicious_login', 6)],
  ],
};

describe.each(Object.entries(ROWS))('%s', (code, rows) => {
  test.for(rows)('is %s for %j (case %#)', async ([verdict, user, evidence = '', more]) => {
    const tenant = { ...healthyTenant(), ...more };
    tenant.users.push(googleUser('dee', user));
    const { scan } = await connect({ tenant }, { clientId: 'parapet' });
    const finding = findingsOf(await scan({ rules: [code] }), code)[DEE];
    expect(finding ?? { verdict: 'none', evidence: '' }).toMatchObject({
      verdict,
      evidence: expect.stringContaining(evidence),
    });
  });
});

test.each([
  ['fail', 1, {}],
  ['pass', 2, {}],
  ['pass', 4, { isAdmin: true, suspended: true }],
  ['pass', 4, { isDelegatedAdmin: true }],
  ['fail', 5, {}],
  ['unknown', 2, { isAdmin: undefined }],
])('gws-super-admin-count is %s for %i and a user with %j', async (verdict, count, other) => {
  const admins = Array.from({ length: count }, (_, i) => googleUser(`a${i}`, { isAdmin: true }));
  const tenant = { ...healthyTenant(), users: [...admins, googleUser('dee', other)] };
  const { findings } = await (await connect({ tenant })).scan({ rules: ['gws-super-admin-count'] });
  expect(findings).toMatchObject([{ verdict }]);
});

test('an admin’s failure is privileged, and a user’s is not', async () => {
  const users = [googleUser('a', { isAdmin: true, ...NO_2SV }), googleUser('b', NO_2SV)];
  const { scan } = await connect({ tenant: { ...healthyTenant(), users } });
  const { findings } = await scan({ rules: ['gws-user-2sv'] });
  expect(findings).toMatchObject([{ exposure: 'privileged' }, { exposure: 'none' }]);
});

test('the roster has each user’s own addresses, and the verified domains', async () => {
  const users = [
    googleUser('dee', {
      primaryEmail: 'Dee@Example.org',
      aliases: ['d@example.org'],
      nonEditableAliases: ['dee@alias.example'],
      recoveryEmail: 'home@private.example',
      emails: [{ address: 'home@private.example', type: 'home' }],
      isDelegatedAdmin: true,
      lastLoginTime: daysAgo(2),
    }),
    googleUser('eli', { suspended: true, lastLoginTime: NEVER, ...NO_2SV }),
    { id: 'id-fay', primaryEmail: 'fay@example.org' },
  ];
  const tenant = { ...healthyTenant(), users };
  const aliases = [
    { domainAliasName: 'alias.example', verified: true },
    { domainAliasName: 'claimed.example', verified: false },
  ];
  tenant.domains.push(
    { domainName: 'Second.example', verified: true, domainAliases: aliases },
    { domainName: 'pending.example', verified: false },
  );
  const result = await (await connect({ tenant })).scan({ now: NOW });
  expect(JSON.stringify(result)).not.toContain('private.example');
  expect(gws.roster!(result)).toMatchObject({
    domains: ['alias.example', 'example.org', 'second.example'],
    accounts: [
      {
        externalId: 'id-dee',
        name: 'Dee',
        emails: [DEE, 'd@example.org', 'dee@alias.example'],
        label: 'Admin',
        isActive: true,
        isAdmin: true,
        hasMfa: true,
        lastSeenAt: Date.parse('2026-06-13'),
        passwordSetAt: 'none',
      },
      { isActive: false, isAdmin: false, hasMfa: false, lastSeenAt: 'never' },
      { isActive: null, isAdmin: null, hasMfa: null, lastSeenAt: null },
    ],
  });
});
