import { z } from 'zod';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { ReadError } from '../../../engine/read.ts';
import { accessPolicySchema } from '../access/parse-policy.ts';
import type { AccessPolicy, Audience } from '../access/policy.ts';
import { detail, type Ms365Reads } from '../define.ts';
import type { Principal, RoleHolders } from '../facts.ts';
import { by, path } from '../graph/calls.ts';
import { orMissing } from '../graph/failures.ts';
import type { Graph } from '../graph/graph.ts';
import { membersOf, PRINCIPAL_FIELDS, principalOf, principalSchema } from './principals.ts';

const POLICIES = '/identity/conditionalAccess/policies';

const named = z.object({ displayName: z.string(), visibility: z.string().nullish() });

async function findUser(graph: Graph, id: string): Promise<Principal[]> {
  const address = path`/users/${id}?` + PRINCIPAL_FIELDS;
  const user = await orMissing(graph.batchGet('GET /users', address, principalSchema));
  return user ? [principalOf(graph, user)] : [];
}

async function findGroupName(graph: Graph, id: string): Promise<[string, string][]> {
  const address = path`/groups/${id}?$select=displayName,visibility`;
  const group = await orMissing(graph.batchGet('GET /groups', address, named));
  if (!group) return [];
  // Graph owes the members of such a group only to Member.Read.Hidden, so "none" may mean "not shown".
  if (group.visibility === 'HiddenMembership' && (await membersOf(graph, id)).length === 0) {
    throw new ReadError({
      cause: 'denied',
      permission: 'GET /groups/{id}/transitiveMembers',
      message: `A policy excludes the group ${group.displayName}, which hides its members.`,
      cure: 'Exclude a security group instead, or check this one’s members in the Microsoft Entra admin center.',
    });
  }
  return [[id, group.displayName]];
}

async function readAudience(
  graph: Graph,
  all: AccessPolicy[],
  roleHolders: RoleHolders,
): Promise<Audience> {
  const policies = all.filter(({ controls }) => controls.length > 0);
  const excludedUsers = sortedSet(policies.flatMap(({ exclude }) => exclude.users));
  const excludedGroups = sortedSet(policies.flatMap(({ exclude }) => exclude.groups));
  const includedGroups = policies.flatMap(({ state, include }) =>
    state === 'on' ? include.groups : [],
  );
  const [users, names, groups] = await Promise.all([
    Promise.all(excludedUsers.map((id) => findUser(graph, id))),
    Promise.all(excludedGroups.map((id) => findGroupName(graph, id))),
    Promise.all(
      sortedSet([...excludedGroups, ...includedGroups]).map(async (id) => ({
        id,
        members: new Map((await membersOf(graph, id)).map((user) => [user.id, user])),
      })),
    ),
  ]);
  const excludedMembers = groups
    .filter(({ id }) => excludedGroups.includes(id))
    .flatMap(({ members }) => [...members.values()]);
  const people = new Map(
    [...roleHolders.values(), ...excludedMembers, ...users.flat()].map((user) => [user.id, user]),
  );
  return {
    people: sortBy([...people.values()], ({ name }) => name).map((user) => ({
      ...user,
      grants: roleHolders.get(user.id)?.grants ?? [],
      groups: groups.filter(({ members }) => members.has(user.id)).map(({ id }) => id),
    })),
    groupNames: Object.fromEntries(names.flat()),
  };
}

export const accessReads: Ms365Reads<'accessPolicies' | 'audience'> = {
  accessPolicies: detail({
    ...by(`GET ${POLICIES}`),
    on: 'tenant',
    read: async (graph) =>
      sortBy(await graph.list(`GET ${POLICIES}`, POLICIES, accessPolicySchema), JSON.stringify),
  }),
  audience: detail({
    ...by('GET /groups/{id}/transitiveMembers'),
    on: 'tenant',
    needs: ['accessPolicies', 'roleHolders'],
    isTransient: true,
    read: (graph, _tenant, { accessPolicies, roleHolders }) =>
      readAudience(graph, accessPolicies, roleHolders),
  }),
};
