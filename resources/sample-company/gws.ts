import type { RecordedAsset } from '../../src/scanner/engine/recorded.ts';
import { refOf } from '../../src/scanner/platforms/gws/define.ts';
import type { GwsFacts, SettingValue } from '../../src/scanner/platforms/gws/facts.ts';
import type { Policy } from '../../src/scanner/platforms/gws/policy/policy.ts';
import type { SettingName } from '../../src/scanner/platforms/gws/policy/settings.ts';
import { describeUnits } from '../../src/scanner/platforms/gws/policy/units.ts';
import { DAY, dayOf } from '../../src/shared/domain/time.ts';
import { addressOf, SAMPLE_DOMAINS, SAMPLE_PEOPLE, type SamplePerson } from './people.ts';

type Recorded = RecordedAsset<GwsFacts>;

/** Days count back from the story's end. */
interface Story {
  now: number;
  timeAgo: (days: number) => number;
  since: (days: number) => boolean;
}

const STAFF = SAMPLE_PEOPLE.filter(({ suites }) => suites.includes('GWS'));
const ON = { serviceState: 'ENABLED' };
const UNITS = [
  { id: 'top', path: '/' },
  { id: 'design', path: '/Design', parentId: 'top' },
  { id: 'freelancers', path: '/Freelancers', parentId: 'top' },
];

function policies({ since }: Story): Policy[] {
  const top: Partial<Record<SettingName, SettingValue>> = {
    'calendar.service_status': ON,
    'drive_and_docs.service_status': ON,
    'gmail.service_status': ON,
    'groups_for_business.service_status': ON,
    'drive_and_docs.external_sharing': {
      externalSharingMode: 'ALLOWED',
      allowPublishingFiles: !since(9),
    },
    'gmail.auto_forwarding': { enableAutoForwarding: !since(19) },
    'gmail.email_attachment_safety': {
      enableEncryptedAttachmentProtection: true,
      enableAttachmentWithScriptsProtection: true,
      enableAnomalousAttachmentProtection: true,
    },
    'gmail.imap_access': { enableImapAccess: false },
    'gmail.pop_access': { enablePopAccess: false },
    'gmail.links_and_external_images': {
      enableShortenerScanning: true,
      enableExternalImageScanning: true,
    },
    'gmail.spoofing_and_authentication': {
      detectDomainNameSpoofing: true,
      detectEmployeeNameSpoofing: true,
      detectDomainSpoofingFromUnauthenticatedSenders: true,
    },
    'security.password': { allowedStrength: 'STRONG', minimumLength: 12, allowReuse: false },
    'security.session_controls': { webSessionDuration: '1209600s' },
    'security.two_step_verification_enforcement': { enforcedFrom: '2024-03-04T00:00:00Z' },
    'security.two_step_verification_enforcement_factor': { allowedSignInFactorSet: 'NO_TELEPHONY' },
    'workspace_marketplace.apps_access_options': { accessLevel: 'ALLOW_LISTED_APPS' },
  };
  return [
    ...Object.entries(top).map(([setting, value]) => ({ setting, value, sortOrder: 201 })),
    {
      setting: 'security.two_step_verification_enforcement',
      value: { enforcedFrom: '1970-01-01T00:00:00Z' },
      unit: 'freelancers',
      sortOrder: 202,
    },
    {
      setting: 'gmail.imap_access',
      value: { enableImapAccess: true },
      group: 'groups/bookings',
      sortOrder: 399,
    },
  ];
}

function userOf(person: SamplePerson, { now, timeAgo, since }: Story): Recorded {
  const { handle, tookMfa, left, idleFor = 0 } = person;
  const address = addressOf(person, 'GWS');
  const isActive = left === undefined || !since(left);
  const isLiam = handle === 'liam.doyle';
  const apps = [
    { name: 'Sketchboard', scopes: ['https://www.googleapis.com/auth/drive.file'] },
    ...(isLiam ? [{ name: 'Inbox Tidy', scopes: ['https://mail.google.com/'] }] : []),
  ];
  const appPasswords = handle === 'keiko.sato' && !since(13) ? ['Studio scanner'] : [];
  return {
    ...refOf('user', `sample-${handle}`, address),
    createdAt: timeAgo(700),
    facts: {
      user: {
        fullName: person.name,
        emails: [...new Set([address, ...person.suites.map((suite) => addressOf(person, suite))])],
        isActive,
        isSuspendedByGoogle: false,
        isGuest: false,
        role: person.isAdmin ? 'super admin' : 'user',
        has2sv: tookMfa === undefined || (tookMfa !== 'never' && since(tookMfa)),
        lastSignIn: dayOf(Math.min(now, timeAgo(idleFor))),
      },
      appPasswords: isActive ? appPasswords : null,
      apps: isActive ? apps : null,
      compromises: [],
      suspicions: isLiam && since(4) ? [{ event: 'suspicious_login', day: dayOf(timeAgo(4)) }] : [],
    },
  };
}

/** The design studio that the sample company bought, as it stood at `now`. */
export function describeStudio(
  account: string,
  loadedAt: number,
  now: number,
): [Recorded, ...Recorded[]] {
  const timeAgo = (days: number): number => loadedAt - days * DAY;
  const story: Story = { now, timeAgo, since: (days) => now >= timeAgo(days) };
  const superAdmins = STAFF.filter(({ isAdmin }) => isAdmin).map((each) => addressOf(each, 'GWS'));
  const groups = { 'groups/bookings': `bookings@${SAMPLE_DOMAINS.GWS}` };
  return [
    {
      ...refOf('customer', account, SAMPLE_DOMAINS.GWS),
      facts: {
        domains: [SAMPLE_DOMAINS.GWS],
        superAdmins,
        securityScope: true,
        compromiseLog: new Map(),
        suspicionLog: new Map(),
      },
    },
    ...STAFF.map((person) => userOf(person, story)),
    ...describeUnits(UNITS, policies(story), groups).map(({ fact, ...ref }) => ({
      ...ref,
      facts: { unit: fact },
    })),
  ];
}
