import { assetRef } from '../../src/scanner/engine/asset-ref.ts';
import type { RecordedAsset } from '../../src/scanner/engine/recorded.ts';
import type { Member, SlackFacts } from '../../src/scanner/platforms/slack/facts.ts';
import { DAY, HOUR } from '../../src/shared/domain/time.ts';
import { addressOf, SAMPLE_DOMAINS, SAMPLE_PEOPLE, type SamplePerson } from './people.ts';

export const WORKSPACE_ID = 'T0SAMPLE01';
export const WORKSPACE_NAME = 'Sample Company';

type Asset = RecordedAsset<SlackFacts>;

interface SampleMember extends SamplePerson {
  email?: string;
}

const MEMBERS: SampleMember[] = [
  ...SAMPLE_PEOPLE.filter(({ handle }) => handle !== 'hugo.ferreira'),
  { name: 'Temp Designer', handle: 'temp.designer', suites: [], tookMfa: 'never', idleFor: 104 },
  {
    name: 'Priya Nair',
    handle: 'priya.nair',
    suites: [],
    email: 'priya.nair@auditors.example',
    idleFor: 40,
  },
];
const ROLES: Record<string, Member['role']> = {
  'amara.okafor': 'Owner',
  'dev.raman': 'Admin',
  'keiko.sato': 'Admin',
};

/** The workspace as it stood at `now`, in a story that ends at `loadedAt`. */
export function describeWorkspace(loadedAt: number, now: number): [Asset, ...Asset[]] {
  const since = (days: number | 'never' | undefined): boolean =>
    days === undefined || (days !== 'never' && now >= loadedAt - days * DAY);

  const member = (person: SampleMember, index: number): Asset => {
    const { name, handle, alias, email, tookMfa, idleFor = 0 } = person;
    // Felix left too, and nobody remembered Slack.
    const isActive = handle !== 'noor.rahimi';
    const outsider = since(16) ? 'Guest' : 'Member';
    const kind = handle === 'keiko.sato' ? 'sms' : 'app';
    const lastAccess = Math.min(loadedAt - idleFor * DAY, now) - (index + 1) * HOUR;
    return {
      ...assetRef('member', `U0SAMPLE${`${index + 1}`.padStart(2, '0')}`, name),
      facts: {
        member: {
          email: email ?? addressOf({ ...person, handle: alias ?? handle }),
          role: email ? outsider : (ROLES[handle] ?? 'Member'),
          isActive,
          ownTwoFactor: since(tookMfa) ? kind : 'off',
        },
        hasTwoFactor: isActive ? since(tookMfa) : null,
        lastAccess: new Date(lastAccess).toISOString(),
      },
    };
  };
  const app = (id: string, name: string, scopes: string[]): Asset => ({
    ...assetRef('app', id, name),
    facts: { app: { scopes } },
  });
  const leavers = SAMPLE_PEOPLE.filter(({ left }) => left !== undefined && since(left));

  return [
    {
      ...assetRef('workspace', WORKSPACE_ID, WORKSPACE_NAME),
      facts: {
        admins: MEMBERS.filter(({ handle }) => handle in ROLES).map(({ name }) => name),
        accessLog: new Map(),
        companyDomains: Object.values(SAMPLE_DOMAINS),
        departed: new Set(leavers.map((person) => addressOf(person))),
      },
    },
    ...MEMBERS.map(member),
    app('A0SAMPLE01', 'Build alerts', ['incoming-webhook']),
    app('A0SAMPLE02', 'Lunch poll', ['chat:write', 'commands']),
    app('A0SAMPLE03', 'Thread summarizer', ['channels:history', 'chat:write', 'files:read']),
  ];
}
