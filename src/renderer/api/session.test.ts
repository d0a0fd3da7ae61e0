import { expect, test } from 'vitest';
import type { Member } from '../../shared/contract/member.ts';
import { sessionOf } from './session.ts';

const member: Member = {
  userId: 'user',
  email: 'admin@example.com',
  first_name: 'Test',
  last_name: 'Admin',
  isAdminRole: true,
  roleName: 'Admin User',
  role: 'SELF_MANAGE',
  companyId: 'own',
  companyName: 'Own',
  companyCreatedAt: '2026-01-01T00:00:00Z',
  isGuest: false,
  sampleCompany: { id: 'sample', name: 'Sample' },
};

test.each([
  [undefined, 'own', false],
  ['own', 'own', false],
  ['sample', 'sample', true],
  ['a-removed-sample', 'own', false],
])('choosing %s shows %s', (chosen, id, isSample) => {
  expect(sessionOf(member, chosen).company).toMatchObject({ id, isSample });
});

test("a guest's own company is labelled as the sample", () => {
  const guest = { ...member, isGuest: true, sampleCompany: null };
  expect(sessionOf(guest, undefined).company.isSample).toBe(true);
});

test.each([
  ['Admin User', 'SELF_MANAGE', true],
  ['Admin User', 'TRUST_MANAGE', false],
  ['Employee User', 'SELF_MANAGE', false],
] as const)('%s with %s is an admin: %s', (roleName, role, isAdmin) => {
  expect(sessionOf({ ...member, roleName, role }, undefined).isAdmin).toBe(isAdmin);
});
