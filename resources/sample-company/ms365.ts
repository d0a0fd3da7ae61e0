import { assetRef } from '../../src/scanner/engine/asset-ref.ts';
import type { RecordedAsset } from '../../src/scanner/engine/recorded.ts';
import type { AccessPolicy } from '../../src/scanner/platforms/ms365/access/policy.ts';
import type { Domain, Ms365Facts } from '../../src/scanner/platforms/ms365/facts.ts';
import { GLOBAL_ADMIN } from '../../src/scanner/platforms/ms365/privileged-roles.ts';
import { DAY, HOUR } from '../../src/shared/domain/time.ts';
import { addressOf, SAMPLE_DOMAINS, SAMPLE_PEOPLE, type SamplePerson } from './people.ts';

export const TENANT_ID = '5a3b1e00-0000-4000-8000-000000000365';
export const TENANT_NAME = 'Sample Company';

type Asset = RecordedAsset<Ms365Facts>;

/** Times are days before the story's end. */
interface Story {
  since: (days: number | 'never' | undefined) => boolean;
  date: (days: number) => string;
  now: number;
}

const STAFF = SAMPLE_PEOPLE.filter(({ suites }) => suites.includes('MS365'));
const GUEST: SamplePerson = { name: 'Priya Nair', handle: 'priya.nair', suites: [], idleFor: 40 };
const DOMAINS: Domain[] = [SAMPLE_DOMAINS.MS365, 'samplecompany.onmicrosoft.com'].map((name) => ({
  name,
  isVerified: true,
  isManaged: true,
  passwordDays: 2_147_483_647,
}));

function idOf(number: number): string {
  return `5a3b1e00-0000-4000-8000-${`${number}`.padStart(12, '0')}`;
}

function policy(name: string, settings: Partial<AccessPolicy>): AccessPolicy {
  const nobody = { users: [], groups: [], roles: [], guests: [] };
  return {
    name,
    state: 'on',
    includesAll: true,
    include: nobody,
    exclude: nobody,
    clientTypes: ['all'],
    userRisk: [],
    signInRisk: [],
    flows: [],
    limits: [],
    controls: ['block'],
    isEither: false,
    ...settings,
  };
}

function tenant({ since }: Story): Asset {
  const include = { users: [], groups: [], roles: [GLOBAL_ADMIN], guests: [] };
  return {
    ...assetRef('tenant', TENANT_ID, TENANT_NAME),
    facts: {
      licences: { P1: true, P2: true },
      domains: DOMAINS,
      securityDefaults: false,
      accessPolicies: [
        policy('Block device code sign-in', { flows: ['deviceCodeFlow'] }),
        policy('Block legacy authentication', {
          clientTypes: ['exchangeActiveSync', 'other'],
          state: since(19) ? 'on' : 'report-only',
        }),
        policy('Challenge risky sign-ins', { signInRisk: ['high', 'medium'], controls: ['mfa'] }),
        policy('MFA for admins', { includesAll: false, include, controls: ['mfa'] }),
        policy('MFA for everyone', { controls: ['mfa'], state: 'report-only' }),
        policy('Reset risky users', { userRisk: ['high'], controls: ['mfa', 'passwordChange'] }),
      ],
      authorization: {
        consentPolicies: ['ManagePermissionGrantsForSelf.microsoft-user-default-low'],
        canRegisterApps: !since(8),
        invitesFrom: 'adminsGuestInvitersAndAllMembers',
        guestRoleId: '10dae51f-b6af-4016-8d66-8c2a99b929b3',
      },
      weakMethods: ['SMS'],
      consentWorkflow: true,
      sharePoint: { sharing: 'externalUserAndGuestSharing', allowsLegacyAuth: false },
      globalAdmins: STAFF.filter(({ isAdmin }) => isAdmin).map((admin) =>
        addressOf(admin, 'MS365'),
      ),
      audience: { people: [], groupNames: {} },
      roleHolders: new Map(),
      permanentHolders: new Map(),
      registrations: { madeAt: undefined, hasMfa: new Map() },
      signIns: new Map(),
      risks: new Map(),
      mailboxAccess: true,
    },
  };
}

function user(person: SamplePerson, index: number, { since, date, now }: Story): Asset {
  const { handle, alias, suites, isAdmin, tookMfa, left, idleFor = 0 } = person;
  const isGuest = person === GUEST;
  const emails = isGuest
    ? [`${handle}@auditors.example`]
    : [
        ...suites.map((suite) => addressOf(person, suite)),
        ...(alias ? [`${alias}@${SAMPLE_DOMAINS.MS365}`] : []),
      ];
  const isEnabled = left === undefined || !since(left);
  const roles = isAdmin ? ['Global Administrator'] : [];
  const lastSeen = Math.min(Date.parse(date(idleFor)), now) - (index + 1) * HOUR;
  const leak = { rule: 'Invoices', to: ['accounts.archive@mailbox.example'] };
  const forwarding = handle === 'ines.novak' && since(4) ? [leak] : [];
  return {
    ...assetRef('user', idOf(index + 1), person.name, date(900 - index * 45)),
    facts: {
      user: {
        principalName: isGuest
          ? `${handle}_auditors.example#EXT#@samplecompany.onmicrosoft.com`
          : addressOf(person, 'MS365'),
        emails,
        hasMail: true,
        isEnabled,
        isGuest,
        isSynced: false,
        isEmergency: false,
        passwordSetAt: date(31 + ((index * 83) % 400)),
      },
      roles,
      permanentRoles: handle === 'dev.raman' ? roles : [],
      hasMfa: isEnabled ? since(tookMfa) : null,
      lastSignIn: new Date(lastSeen).toISOString(),
      risk: null,
      forwarding: isEnabled && !isGuest ? forwarding : null,
    },
  };
}

function groupsAndApps({ since, date }: Story): Asset[] {
  const group = (id: number, name: string, isPublic: boolean): Asset => ({
    ...assetRef('group', idOf(id), name),
    facts: { group: { visibility: isPublic ? 'Public' : 'Private' } },
  });
  const registration = (id: number, name: string, days: number): Asset => ({
    ...assetRef('application', idOf(id), name),
    facts: {
      application: {
        secrets: [{ name: 'production', startsAt: date(60), endsAt: date(60 - days) }],
      },
    },
  });
  const app = (id: number, name: string, permissions: string[]): Asset => ({
    ...assetRef('enterprise-app', idOf(id), name),
    facts: { enterpriseApp: { isEnabled: true, permissions } },
  });
  return [
    group(101, 'Engineering', false),
    group(102, 'Finance', !since(13)),
    group(103, 'Sales', true),
    registration(201, 'Customer portal', 180),
    registration(202, 'Payroll export', 730),
    app(301, 'Customer portal', ['User.Read.All']),
    app(302, 'Meeting notes assistant', ['Calendars.Read', 'Mail.Read']),
    app(303, 'Expenses', []),
  ];
}

/** The tenant as it stood at `now`, in a story that ends at `loadedAt`. */
export function describeTenant(loadedAt: number, now: number): [Asset, ...Asset[]] {
  const story: Story = {
    since: (days) => days === undefined || (days !== 'never' && now >= loadedAt - days * DAY),
    date: (days) => new Date(loadedAt - days * DAY).toISOString(),
    now,
  };
  return [
    tenant(story),
    ...DOMAINS.map((domain) => ({
      ...assetRef('domain', domain.name, domain.name),
      facts: { domain },
    })),
    ...[...STAFF, GUEST].map((person, index) => user(person, index, story)),
    ...groupsAndApps(story),
  ];
}
