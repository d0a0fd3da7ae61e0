/** The sample company's fictional staff, the same on every platform so that their accounts join. */
export interface SamplePerson {
  name: string;
  /** The part of their address before the @. */
  handle: string;
  /** Another address of theirs, which they use in Slack. */
  alias?: string;
  /** Which directory holds them: the studio was bought, and still runs on Google. */
  suites: ('MS365' | 'GWS')[];
  isAdmin?: true;
  /** Days before the story's end. Without it they have always had MFA. */
  tookMfa?: number | 'never';
  /** Days before the story's end that their directory account was switched off. */
  left?: number;
  /** Days since they last signed in, at the story's end. By default 0. */
  idleFor?: number;
}

export const SAMPLE_DOMAINS = { MS365: 'sample.example', GWS: 'studio.example' } as const;

export const SAMPLE_PEOPLE: readonly SamplePerson[] = [
  { name: 'Amara Okafor', handle: 'amara.okafor', suites: ['MS365', 'GWS'], isAdmin: true },
  { name: 'Ben Lindqvist', handle: 'ben.lindqvist', suites: ['MS365'], isAdmin: true, tookMfa: 14 },
  { name: 'Chloe Marchetti', handle: 'chloe.marchetti', alias: 'chloe', suites: ['MS365'] },
  { name: 'Dev Raman', handle: 'dev.raman', suites: ['MS365'], isAdmin: true, tookMfa: 'never' },
  { name: 'Elif Aydin', handle: 'elif.aydin', suites: ['MS365'], tookMfa: 23 },
  { name: 'Felix Baumann', handle: 'felix.baumann', suites: ['MS365'], left: 11, idleFor: 12 },
  { name: 'Grace Mwangi', handle: 'grace.mwangi', suites: ['MS365'], tookMfa: 6, idleFor: 3 },
  {
    name: 'Hugo Ferreira',
    handle: 'hugo.ferreira',
    suites: ['MS365'],
    tookMfa: 'never',
    idleFor: 140,
  },
  { name: 'Ines Novak', handle: 'ines.novak', suites: ['MS365'], idleFor: 9 },
  { name: 'Jonas Petrauskas', handle: 'jonas.petrauskas', suites: ['MS365'], tookMfa: 17 },
  { name: 'Keiko Sato', handle: 'keiko.sato', suites: ['GWS'], isAdmin: true },
  { name: 'Liam Doyle', handle: 'liam.doyle', suites: ['GWS'], tookMfa: 'never', idleFor: 2 },
  { name: 'Maya Haddad', handle: 'maya.haddad', suites: ['GWS'], tookMfa: 2 },
  { name: 'Noor Rahimi', handle: 'noor.rahimi', suites: ['GWS'], left: 60, idleFor: 61 },
];

/** Their address in a suite, or by default their main one. Someone in both has each as an alias. */
export function addressOf(person: SamplePerson, suite = person.suites[0] ?? 'MS365'): string {
  return `${person.handle}@${SAMPLE_DOMAINS[suite]}`;
}
