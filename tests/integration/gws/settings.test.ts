import { describe, expect, test } from 'vitest';
import {
  googlePolicy,
  googleUnit,
  healthyTenant,
  SAFE_SETTINGS,
} from '../../support/gws/tenant.ts';
import { connect, daysAgo, findingsOf, verdictsOf } from './harness.ts';

const TOP = '/ (top unit)';
const ENFORCEMENT = 'security.two_step_verification_enforcement';
const ENROLLMENT = 'security.two_step_verification_enrollment';
const FACTOR = `${ENFORCEMENT}_factor`;
const RECOVERY = 'security.super_admin_account_recovery';
const SESSION = 'security.session_controls';
const MARKETPLACE = 'workspace_marketplace.apps_access_options';
const FORWARDING = 'gmail.auto_forwarding';
const SHARING = 'drive_and_docs.external_sharing';
const ACCESS = 'drive_and_docs.general_access_default';
const GROUPS = 'groups_for_business.groups_sharing';
const CALENDAR = 'calendar.primary_calendar_max_allowed_external_sharing';
const ABSENT = null;

/** The healthy top unit with one setting changed or left out. */
type Row = [verdict: string, setting: string, change: object | null, evidence?: string];

const eachOff = (setting: string): Row[] => [
  ...Object.keys(SAFE_SETTINGS[setting]!).map((field): Row => [
    'fail',
    setting,
    { [field]: false },
  ]),
  ['unknown', setting, ABSENT],
];

const ROWS: Record<string, Row[]> = {
  'gws-2sv-enforced': [
    ['fail', ENFORCEMENT, ABSENT, 'is not enforced.'],
    ['fail', ENFORCEMENT, { enforcedFrom: undefined }],
    ['fail', ENFORCEMENT, { enforcedFrom: daysAgo(-1) }, 'until 2026-06-16'],
    ['fail', ENROLLMENT, { allowEnrollment: false }, 'not allowed'],
    ['unknown', ENFORCEMENT, { enforcedFrom: 'soon' }],
  ],
  'gws-2sv-methods': [
    ['pass', FACTOR, { allowedSignInFactorSet: 'PASSKEY_ONLY' }],
    ['fail', FACTOR, ABSENT],
    ['unknown', FACTOR, { allowedSignInFactorSet: 'SMS_ONLY' }, '"SMS_ONLY"'],
  ],
  'gws-super-admin-recovery': [
    ['fail', RECOVERY, { enableAccountRecovery: true }],
    ['unknown', RECOVERY, { enableAccountRecovery: 'true' }],
  ],
  'gws-password-policy': [
    ['fail', 'security.password', { minimumLength: 11 }, '11 characters'],
    ['fail', 'security.password', { allowedStrength: 'WEAK', allowReuse: undefined }, 'Weak'],
    ['fail', 'security.password', { allowReuse: true }, 'used again'],
    ['unknown', 'security.password', ABSENT, 'default is not known'],
  ],
  'gws-session-length': [
    ['fail', SESSION, { webSessionDuration: '43201s' }, '13 hours'],
    ['fail', SESSION, { webSessionDuration: '1209600s' }, '14 days'],
    ['fail', SESSION, { webSessionDuration: '0s' }, 'no time limit'],
    ['unknown', SESSION, ABSENT],
  ],
  'gws-marketplace-apps': [
    ['fail', MARKETPLACE, ABSENT],
    ['unknown', MARKETPLACE, { accessLevel: 'constructor' }],
  ],
  'gws-gmail-auto-forwarding': [
    ['fail', FORWARDING, ABSENT],
    ['fail', FORWARDING, { enableAutoForwarding: true }],
    ['unknown', FORWARDING, { enableAutoForwarding: 0 }],
  ],
  'gws-gmail-pop-imap': [
    ['fail', 'gmail.pop_access', { enablePopAccess: true }, 'POP is on'],
    ['fail', 'gmail.imap_access', { enableImapAccess: true }, 'IMAP is on'],
    ['unknown', 'gmail.imap_access', ABSENT],
  ],
  'gws-gmail-delegation': [
    ['fail', 'gmail.mail_delegation', { enableMailDelegation: true }],
    ['unknown', 'gmail.mail_delegation', { enableMailDelegation: {} }],
  ],
  'gws-gmail-attachments': eachOff('gmail.email_attachment_safety'),
  'gws-gmail-links': eachOff('gmail.links_and_external_images'),
  'gws-gmail-spoofing': eachOff('gmail.spoofing_and_authentication'),
  'gws-drive-external-sharing': [
    ['fail', SHARING, ABSENT],
    ['unknown', SHARING, { externalSharingMode: 'NEW' }],
  ],
  'gws-drive-public-links': [
    ['pass', SHARING, { externalSharingMode: 'DISALLOWED', allowPublishingFiles: true }],
    ['fail', SHARING, { allowPublishingFiles: undefined }],
    ['unknown', SHARING, { allowPublishingFiles: 'no' }],
  ],
  'gws-drive-default-access': [
    ['fail', ACCESS, { defaultFileAccess: 'PRIMARY_AUDIENCE_WITH_LINK' }],
    ['unknown', ACCESS, { defaultFileAccess: 'NEW' }],
  ],
  'gws-groups-public': [
    ['fail', GROUPS, { collaborationCapability: 'ANYONE_CAN_ACCESS' }],
    ['unknown', GROUPS, { collaborationCapability: 'NEW' }],
  ],
  'gws-calendar-sharing': [
    ['fail', CALENDAR, { maxAllowedExternalSharing: 'EXTERNAL_ALL_INFO_READ_WRITE_MANAGE' }],
    ['unknown', CALENDAR, { maxAllowedExternalSharing: 'NEW' }],
  ],
};

const without = (setting: string) =>
  healthyTenant().policies.filter((each) =>
    setting.endsWith('.')
      ? !each.setting.type.includes(setting)
      : each.setting.type !== `settings/${setting}`,
  );

async function scanWith(code: string, policies: Record<string, any>[], paths: string[] = []) {
  const tenant = { ...healthyTenant(), policies };
  tenant.units.push(...paths.map(googleUnit));
  tenant.groups.push({ id: '01team', email: 'team@example.org' });
  return (await connect({ tenant })).scan({ rules: [code] });
}

describe.each(Object.entries(ROWS))('%s', (code, rows) => {
  test.for(rows)('is %s with %s as %j', async ([verdict, setting, change, evidence = '']) => {
    const changed = change ? [googlePolicy(setting, { ...SAFE_SETTINGS[setting], ...change })] : [];
    const result = await scanWith(code, [...without(setting), ...changed]);
    expect(findingsOf(result, code)[TOP]).toMatchObject({
      verdict,
      evidence: expect.stringContaining(evidence),
    });
  });
});

describe('inheritance', () => {
  const CODE = 'gws-gmail-auto-forwarding';
  const forwarding = (isOn: boolean, place = {}) =>
    googlePolicy(FORWARDING, { enableAutoForwarding: isOn }, place);
  const gmail = (serviceState: string, place = {}) =>
    googlePolicy('gmail.service_status', { serviceState }, place);

  test('a unit that forbids enrolling fails alone, and one that sets nothing passes', async () => {
    const own = googlePolicy(ENROLLMENT, { allowEnrollment: false }, { path: '/Contractors' });
    const policies = [own, ...healthyTenant().policies];
    const result = await scanWith('gws-2sv-enforced', policies, ['/Contractors']);
    expect(findingsOf(result, 'gws-2sv-enforced')).toEqual({
      [TOP]: expect.objectContaining({ verdict: 'pass' }),
      '/Sales': expect.objectContaining({
        verdict: 'pass',
        evidence: '2-Step Verification is enforced. Inherited from / (top unit).',
      }),
      '/Contractors': expect.objectContaining({ verdict: 'fail' }),
    });
  });

  test('a failure is reported where it is set, and names who inherits it', async () => {
    const policies = [
      forwarding(false, { path: '/A' }),
      forwarding(true, { path: '/A/B/C' }),
      forwarding(true, { path: '/D' }),
    ];
    const paths = ['/A', '/A/B', '/A/B/C', '/A/B/C/Sales', '/D', '/Sales/EU'];
    const result = await scanWith(CODE, [...without(FORWARDING), ...policies], paths);
    expect(verdictsOf(result, CODE)).toEqual({
      [TOP]: 'fail',
      '/A': 'pass',
      '/A/B': 'pass',
      '/A/B/C': 'fail',
      '/D': 'fail',
    });
    expect(findingsOf(result, CODE)[TOP]!.evidence).toMatch(/2 units: \/Sales and \/Sales\/EU\.$/);
    expect(findingsOf(result, CODE)['/A/B/C']!.evidence).toMatch(/1 unit: \/A\/B\/C\/Sales\.$/);
  });

  test('groups are judged, named or not, and deleted units are not', async () => {
    const places = [
      { group: 'groups/01team' },
      { group: 'groups/01team', path: '/Sales' },
      { group: 'groups/02unlisted' },
      { group: 'WORKSPACE_ALL_ADMIN_GROUP' },
      { path: '/Deleted' },
    ];
    const policies = [...healthyTenant().policies, ...places.map((each) => forwarding(true, each))];
    expect(verdictsOf(await scanWith(CODE, policies), CODE)).toEqual({
      [TOP]: 'pass',
      '/Sales': 'pass',
      'team@example.org (group)': 'fail',
      'team@example.org (group in /Sales)': 'fail',
      'groups/02unlisted (group)': 'fail',
      'All admins (group)': 'fail',
    });
  });

  test('the greatest sort order wins, in whatever order they are listed', async () => {
    const rivals = [
      forwarding(false, { sortOrder: 201.00049 }),
      forwarding(true, { sortOrder: 201.0005 }),
    ];
    for (const order of [rivals, rivals.toReversed()]) {
      const result = await scanWith(CODE, [...without(FORWARDING), ...order]);
      expect(verdictsOf(result, CODE)).toEqual({ [TOP]: 'fail' });
    }
  });

  test('a service that is off is not judged, except where it is turned on again', async () => {
    const policies = [
      ...without('gmail.'),
      gmail('DISABLED'),
      gmail('ENABLED', { path: '/Sales' }),
    ];
    expect(verdictsOf(await scanWith(CODE, policies), CODE)).toEqual({ '/Sales': 'fail' });
  });

  test('a service that no licence includes is unknown', async () => {
    const result = await scanWith(CODE, without('gmail.'));
    expect(findingsOf(result, CODE)[TOP]).toMatchObject({ gap: { cause: 'unlicensed' } });
  });

  test.each([
    [
      'unknown',
      [
        { sku: '1', sortOrder: 201.2 },
        { sku: '2', sortOrder: 201.1 },
      ],
    ],
    [
      'pass',
      [
        { sku: '1', sortOrder: 201.2 },
        { sku: '1', sortOrder: 201.1 },
      ],
    ],
    ['pass', [{ sortOrder: 201.2 }, { sku: '2', sortOrder: 201.1 }]],
    [
      'pass',
      [
        { sku: '1', sortOrder: 201.2 },
        { sku: '2', sortOrder: 100, type: 'SYSTEM' },
      ],
    ],
  ])(
    'is %s where a safe policy outranks an unsafe one as in %j',
    async (verdict, [safe, unsafe]) => {
      const policies = [...without(FORWARDING), forwarding(false, safe), forwarding(true, unsafe)];
      expect(verdictsOf(await scanWith(CODE, policies), CODE)[TOP]).toBe(verdict);
    },
  );
});
