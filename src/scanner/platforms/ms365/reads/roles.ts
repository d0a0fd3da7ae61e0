import { z } from 'zod';
import { detail, type Ms365Reads } from '../define.ts';
import type { Principal, RoleGrant, RoleHolders } from '../facts.ts';
import { by } from '../graph/calls.ts';
import type { Graph } from '../graph/graph.ts';
import { GLOBAL_ADMIN, PRIVILEGED_ROLES, privilegedNames } from '../privileged-roles.ts';
import { directoryObject, usersOf } from './principals.ts';

const ASSIGNMENTS = '/roleManagement/directory/roleAssignments';
const SCHEDULES = '/roleManagement/directory/roleAssignmentScheduleInstances';

const assignment = z.object({
  roleDefinitionId: z.string(),
  directoryScopeId: z.string().nullish(),
  /** Null once it has been deleted. */
  principal: directoryObject.nullable(),
});
const schedule = assignment.extend({
  assignmentType: z.enum(['Assigned', 'Activated']),
  endDateTime: z.string().nullable(),
});

async function listWithPrincipals<Item extends z.output<typeof assignment>>(
  graph: Graph,
  path: typeof ASSIGNMENTS | typeof SCHEDULES,
  schema: z.ZodType<Item>,
): Promise<Item[]> {
  const all = await graph.list(`GET ${path}`, `${path}?$expand=principal`, schema);
  // Every tenant has an admin, so this would be a list that we were not shown.
  if (all.every(({ principal }) => !principal)) throw new Error('it names nobody.');
  return all;
}

async function holdersOf(
  graph: Graph,
  assignments: z.output<typeof assignment>[],
): Promise<RoleHolders> {
  const holders = new Map<string, Principal & { grants: RoleGrant[] }>();
  const byPrincipal = Map.groupBy(assignments, ({ principal }) => principal?.id);
  await Promise.all(
    [...byPrincipal.values()].map(async (own) => {
      const principal = own[0]?.principal;
      const grants = own.map(({ roleDefinitionId, directoryScopeId }) => ({
        roleId: roleDefinitionId,
        isScoped: (directoryScopeId ?? '/') !== '/',
      }));
      for (const user of principal ? await usersOf(graph, principal) : []) {
        const before = holders.get(user.id)?.grants ?? [];
        holders.set(user.id, { ...user, grants: [...before, ...grants] });
      }
    }),
  );
  return holders;
}

export const roleReads: Ms365Reads<
  'roleHolders' | 'permanentHolders' | 'globalAdmins' | 'roles' | 'permanentRoles'
> = {
  roleHolders: detail({
    ...by(`GET ${ASSIGNMENTS}`),
    on: 'tenant',
    isTransient: true,
    read: async (graph) => {
      return holdersOf(graph, await listWithPrincipals(graph, ASSIGNMENTS, assignment));
    },
  }),
  permanentHolders: detail({
    ...by(`GET ${SCHEDULES}`),
    on: 'tenant',
    isTransient: true,
    read: async (graph) => {
      const all = await listWithPrincipals(graph, SCHEDULES, schedule);
      return holdersOf(
        graph,
        all.filter(
          ({ roleDefinitionId, assignmentType, endDateTime }) =>
            PRIVILEGED_ROLES.has(roleDefinitionId) && assignmentType === 'Assigned' && !endDateTime,
        ),
      );
    },
  }),
  globalAdmins: detail({
    ...by(`GET ${ASSIGNMENTS}`),
    on: 'tenant',
    needs: ['roleHolders'],
    read: (_graph, _tenant, { roleHolders }) =>
      [...roleHolders.values()]
        .filter(
          ({ isEnabled, grants }) =>
            isEnabled && grants.some(({ roleId }) => roleId === GLOBAL_ADMIN),
        )
        .map(({ name }) => name)
        .sort(),
  }),
  roles: detail({
    ...by(`GET ${ASSIGNMENTS}`),
    on: 'user',
    needs: ['roleHolders'],
    read: (_graph, { resource }, { roleHolders }) =>
      privilegedNames(roleHolders.get(resource)?.grants),
  }),
  permanentRoles: detail({
    ...by(`GET ${SCHEDULES}`),
    on: 'user',
    needs: ['permanentHolders'],
    read: (_graph, { resource }, { permanentHolders }) =>
      privilegedNames(permanentHolders.get(resource)?.grants),
  }),
};
