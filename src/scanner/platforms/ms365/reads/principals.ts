import { z } from 'zod';
import type { Principal } from '../facts.ts';
import { path } from '../graph/calls.ts';
import { orMissing } from '../graph/failures.ts';
import type { Graph } from '../graph/graph.ts';

export const PRINCIPAL_FIELDS =
  '$select=id,displayName,userPrincipalName,mail,userType,accountEnabled';

export const principalSchema = z.object({
  id: z.string(),
  displayName: z.string().nullish(),
  userPrincipalName: z.string().nullish(),
  mail: z.string().nullish(),
  userType: z.string().nullish(),
  accountEnabled: z.boolean().nullish(),
});

export const directoryObject = principalSchema.extend({ '@odata.type': z.string() });

export type DirectoryObject = z.output<typeof directoryObject>;

type GraphPrincipal = z.output<typeof principalSchema>;

/** Someone invited from another organization stays external to a policy when made a member. */
function guestTypeOf({ userPrincipalName, userType }: GraphPrincipal): string | null {
  const isInvited = /#EXT#@/i.test(userPrincipalName ?? '');
  if (userType === 'Guest') return isInvited ? 'b2bCollaborationGuest' : 'internalGuest';
  return isInvited ? 'b2bCollaborationMember' : null;
}

export function principalOf(graph: Graph, user: GraphPrincipal): Principal {
  return {
    id: user.id,
    name: user.userPrincipalName ?? user.displayName ?? user.id,
    isEnabled: user.accountEnabled !== false,
    guestType: guestTypeOf(user),
    isEmergency: graph.isEmergencyAccount(user.id, user.userPrincipalName, user.mail),
  };
}

function usersAmong(graph: Graph, objects: readonly DirectoryObject[]): Principal[] {
  return objects
    .filter((object) => object['@odata.type'] === '#microsoft.graph.user')
    .map((user) => principalOf(graph, user));
}

/** Nested groups included. A group that is deleted, or is a partner's, has none here. */
export async function membersOf(graph: Graph, groupId: string): Promise<Principal[]> {
  const members = graph.batchList(
    'GET /groups/{id}/transitiveMembers',
    path`/groups/${groupId}/transitiveMembers?$top=999&` + PRINCIPAL_FIELDS,
    directoryObject,
  );
  return usersAmong(graph, (await orMissing(members)) ?? []);
}

/** The user that the object is, or the users in it. */
export async function usersOf(graph: Graph, object: DirectoryObject): Promise<Principal[]> {
  return object['@odata.type'] === '#microsoft.graph.group'
    ? membersOf(graph, object.id)
    : usersAmong(graph, [object]);
}
