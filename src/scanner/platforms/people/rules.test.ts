import { expect, test } from 'vitest';
import type { JoinedAccount } from './facts.ts';
import { people } from './platform.ts';

const USUAL: JoinedAccount = {
  platform: 'Slack',
  isInDirectory: false,
  isActive: true,
  isGuest: false,
  isAdmin: true,
  hasMfa: false,
  hasEmail: true,
  standing: 'active',
  alsoAdminOn: ['AWS'],
  maybeAdminOn: [],
};

const CASES: [string, Partial<JoinedAccount>, string | undefined][] = [
  ['people-departed-active', {}, 'pass'],
  ['people-departed-active', { standing: 'left' }, 'fail'],
  ['people-departed-active', { standing: 'left', isActive: false }, 'pass'],
  ['people-departed-active', { standing: 'left', isActive: null }, 'unknown'],
  ['people-departed-active', { standing: 'unread' }, 'unknown'],
  ['people-departed-active', { standing: 'no directory' }, undefined],
  ['people-admin-without-mfa', {}, 'fail'],
  ['people-admin-without-mfa', { hasMfa: true }, 'pass'],
  ['people-admin-without-mfa', { hasMfa: null }, 'unknown'],
  ['people-admin-without-mfa', { isAdmin: null }, 'unknown'],
  ['people-admin-without-mfa', { alsoAdminOn: [], maybeAdminOn: ['AWS'] }, 'unknown'],
  ['people-admin-without-mfa', { alsoAdminOn: [] }, undefined],
  ['people-admin-without-mfa', { hasMfa: 'none' }, undefined],
  ['people-ownerless-account', {}, 'pass'],
  ['people-ownerless-account', { standing: 'absent' }, 'fail'],
  ['people-ownerless-account', { standing: 'absent', hasEmail: false }, 'fail'],
  ['people-ownerless-account', { standing: 'unread' }, 'unknown'],
  ['people-ownerless-account', { standing: 'absent', isGuest: true }, undefined],
  ['people-ownerless-account', { standing: 'absent', hasEmail: false, hasMfa: 'none' }, undefined],
];

test.each(CASES)('%s with %j is %s', async (rule, facts, verdict) => {
  const accounts = [{ externalId: 'a', resource: 'a', name: 'A', account: { ...USUAL, ...facts } }];
  const { findings } = await people.scan({ accounts }, { now: 0, rules: [rule] });
  expect(findings[0]?.verdict).toBe(verdict);
});
