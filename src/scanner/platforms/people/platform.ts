import type { Platform } from '../../engine/platform.ts';
import { readBuilders } from '../../engine/read.ts';
import { type Catalogue, runScan } from '../../engine/scan.ts';
import type { PeopleConnection, PeopleFacts } from './facts.ts';
import { RULES } from './rules.ts';

export const PEOPLE_ACCOUNT = 'people';

const place = { region: null, createdAt: null };
const root = {
  ...place,
  externalId: PEOPLE_ACCOUNT,
  resource: PEOPLE_ACCOUNT,
  kind: 'company',
  name: 'People',
};

const catalogue: Catalogue<PeopleConnection, PeopleFacts> = {
  code: 'PARAPET',
  rules: RULES,
  reads: {
    account: readBuilders<PeopleConnection, PeopleFacts>().listing({
      service: 'People',
      permission: 'the stored accounts',
      on: 'company',
      lists: 'person-account',
      list: async ({ accounts }) =>
        accounts.map(({ account, ...ref }) => ({ ...ref, ...place, fact: account })),
    }),
  },
};

/** The company's built-in source: it reads nothing itself, and judges the joined accounts. */
export const people: Platform<PeopleConnection> = {
  code: 'PARAPET',
  rules: RULES,
  kinds: {
    company: {
      name: 'Company',
      description: 'Everyone who has an account on a connected platform.',
      isAccountLevel: true,
    },
    'person-account': {
      name: 'Person’s account',
      description: 'An account on one platform, seen together with its owner’s other accounts.',
    },
  },
  scan: (client, options) =>
    runScan(catalogue, { client, account: PEOPLE_ACCOUNT, root, ancestorOf: () => root }, options),
  samples: async () => [],
};
