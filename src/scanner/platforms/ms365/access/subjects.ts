import { sortedSet } from '../../../engine/order.ts';
import { GLOBAL_ADMIN, PRIVILEGED_ROLES } from '../privileged-roles.ts';
import type { AccessPolicy, Audience, Targets } from './policy.ts';

/** Someone who signs in: a real user, or anyone of a kind, such as any holder of a role. */
export interface Subject extends Targets {
  label: string;
}

const ANYONE: Subject = { label: 'all users', users: [], groups: [], roles: [], guests: [] };
const TARGET_KINDS = ['guests', 'roles', 'groups', 'users'] as const;

function roleLabel(id: string): string {
  const name = PRIVILEGED_ROLES.get(id);
  return name ? `the ${name} role` : `the role ${id}`;
}

function holderOf(role: string): Subject {
  return { ...ANYONE, label: roleLabel(role), roles: [role] };
}

function subjectsOf(people: Audience['people']): Subject[] {
  return people
    .filter(({ isEmergency }) => !isEmergency)
    .map(({ id, name, groups, grants, guestType }) => ({
      label: name,
      users: [id],
      groups,
      // A policy that names a role does not reach those who hold it for one unit only.
      roles: grants.filter(({ isScoped }) => !isScoped).map(({ roleId }) => roleId),
      guests: guestType ? [guestType] : [],
    }));
}

/** If policies reach each of these, they reach everyone but the emergency accounts. */
export function everyone(policies: readonly AccessPolicy[], audience: Audience): Subject[] {
  const excluded = (kind: keyof Targets): string[] =>
    sortedSet(policies.flatMap(({ exclude }) => exclude[kind]));
  const found = new Set(audience.people.map(({ id }) => id));
  return [
    ANYONE,
    ...excluded('guests').map((type) => ({ ...ANYONE, label: 'guests', guests: [type] })),
    ...excluded('roles').map(holderOf),
    ...excluded('groups')
      .filter((id) => !Object.hasOwn(audience.groupNames, id))
      .map((id) => ({ ...ANYONE, label: `the group ${id}`, groups: [id] })),
    ...excluded('users')
      .filter((id) => !found.has(id))
      .map((id) => ({ ...ANYONE, label: `the user ${id}`, users: [id] })),
    ...subjectsOf(audience.people),
  ];
}

/** Each privileged role that is in use, and each of its holders. */
export function admins(_policies: readonly AccessPolicy[], { people }: Audience): Subject[] {
  const holders = people.filter(({ grants }) =>
    grants.some(({ roleId }) => PRIVILEGED_ROLES.has(roleId)),
  );
  const roles = holders.flatMap(({ grants }) => grants.map(({ roleId }) => roleId));
  return [
    ...sortedSet([GLOBAL_ADMIN, ...roles.filter((id) => PRIVILEGED_ROLES.has(id))]).map(holderOf),
    ...subjectsOf(holders),
  ];
}

function match(targets: Targets, subject: Subject): [keyof Targets, string] | undefined {
  for (const kind of TARGET_KINDS) {
    const id = subject[kind].find((one) => targets[kind].includes(one));
    if (id !== undefined) return [kind, id];
  }
  return undefined;
}

export function isIncluded(policy: AccessPolicy, subject: Subject): boolean {
  return policy.includesAll || match(policy.include, subject) !== undefined;
}

export function reaches(policy: AccessPolicy, subject: Subject): boolean {
  return isIncluded(policy, subject) && !match(policy.exclude, subject);
}

/** The exclusion that takes the subject out of the policy, in words. */
export function exclusionOf(
  policy: AccessPolicy,
  subject: Subject,
  { groupNames }: Audience,
): string | undefined {
  const [kind, id = ''] = match(policy.exclude, subject) ?? [];
  if (kind === 'guests') return 'guests';
  if (kind === 'roles') return roleLabel(id);
  if (kind === 'groups') return `the group ${groupNames[id] ?? id}`;
  return kind && subject.label;
}
