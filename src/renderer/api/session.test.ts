import { expect, test } from 'vitest';
import { standingIn } from './session.ts';

const PROVIDER = { id: 'provider', name: 'Provider' };

test.each([
  [
    'ADMIN',
    'ESSENTIAL',
    'COMPANY',
    null,
    '/dashboard',
    'isAdmin seesSecurity isOwnAdmin seesSettings seesTrust seesLearning',
  ],
  [
    'ADMIN',
    'TRAINING',
    'SERVICE_PROVIDER',
    null,
    '/my-tasks',
    'isAdmin isOwnAdmin seesSettings seesTasks seesLearning',
  ],
  [
    'EMPLOYEE',
    'ESSENTIAL',
    'SERVICE_PROVIDER',
    null,
    '/my-tasks',
    'seesSettings seesTasks seesLearning',
  ],
  ['TRUST_MANAGE', 'TRAINING', 'COMPANY', null, '/trust', 'seesSettings seesTrust'],
  [
    'ADMIN',
    'ESSENTIAL',
    'SERVICE_PROVIDER',
    null,
    '/dashboard',
    'isAdmin seesSecurity isOwnAdmin seesPortfolio seesSettings seesTrust seesLearning',
  ],
  [
    'ADMIN',
    'ESSENTIAL',
    'SERVICE_PROVIDER',
    PROVIDER,
    '/dashboard',
    'isAdmin seesSecurity isCompanyMode seesTrust seesLearning',
  ],
] as const)(
  '%s on %s in a %s managed by %j starts at %s',
  (role, type, companyType, managedBy, home, may) => {
    const { homePath, ...flags } = standingIn({ role, plan: { type }, companyType, managedBy });
    expect(homePath).toBe(home);
    expect(Object.entries(flags).flatMap(([name, isOn]) => (isOn ? [name] : []))).toEqual(
      may.split(' '),
    );
  },
);
