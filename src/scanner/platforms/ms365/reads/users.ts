import { z } from 'zod';
import { sortedSet } from '../../../engine/order.ts';
import { gapOf, type Listed, Unread } from '../../../engine/read.ts';
import { listed, listing, type Ms365Reads } from '../define.ts';
import type { User } from '../facts.ts';
import { by, path } from '../graph/calls.ts';
import { orMissing } from '../graph/failures.ts';
import type { Graph } from '../graph/graph.ts';

export const timestamp = z.iso.datetime({ offset: true });

// Graph gives most of these only when they are selected, and then as null if they are not set.
const userSchema = z.object({
  id: z.string(),
  displayName: z.string().nullish(),
  userPrincipalName: z.string(),
  mail: z.string().nullable(),
  proxyAddresses: z.array(z.string()).nullish(),
  otherMails: z.array(z.string()).nullish(),
  accountEnabled: z.boolean().nullable(),
  userType: z.string().nullable(),
  onPremisesSyncEnabled: z.boolean().nullable(),
  createdDateTime: timestamp.nullish(),
  lastPasswordChangeDateTime: timestamp.nullish(),
});

const FIELDS = `$select=${Object.keys(userSchema.shape).join()}`;

type GraphUser = z.output<typeof userSchema>;

/** Someone invited signs in as name_their.domain#EXT#@tenant, which is no address. */
function invitedAddress(principalName: string): string | undefined {
  const [, name, domain] = /^(.+)_([^_]+)#EXT#@/i.exec(principalName) ?? [];
  return name && `${name}@${domain}`;
}

function emailsOf({ mail, userPrincipalName, proxyAddresses, otherMails }: GraphUser): string[] {
  const invited = invitedAddress(userPrincipalName);
  // A member's otherMails are recovery addresses, and may be an assistant's or a shared one.
  const primary = mail ?? (invited ? (otherMails?.[0] ?? invited) : userPrincipalName);
  const smtp = (proxyAddresses ?? []).flatMap((address) => /^smtp:(.+)/i.exec(address)?.[1] ?? []);
  const aliases = [userPrincipalName, ...smtp]
    .filter((address) => !/#EXT#/i.test(address))
    .map((address) => address.toLowerCase());
  return [...new Set([primary.toLowerCase(), ...sortedSet(aliases)])];
}

function listedUser(graph: Graph, user: GraphUser): Listed<User> {
  const named = { ...user, displayName: user.displayName || user.userPrincipalName };
  if (user.accountEnabled === null) {
    return listed<User>(
      'user',
      named,
      new Unread(gapOf('accountEnabled is missing.', 'GET /users')),
    );
  }
  return listed<User>('user', named, {
    principalName: user.userPrincipalName,
    emails: emailsOf(user),
    hasMail: user.mail !== null,
    isEnabled: user.accountEnabled,
    isGuest: user.userType === 'Guest',
    isSynced: user.onPremisesSyncEnabled === true,
    isEmergency: graph.isEmergencyAccount(user.id, user.userPrincipalName, user.mail),
    passwordSetAt: user.lastPasswordChangeDateTime ?? null,
  });
}

export const userReads: Ms365Reads<'user'> = {
  user: listing({
    ...by('GET /users'),
    on: 'tenant',
    lists: 'user',
    list: (graph) =>
      graph.list(
        'GET /users',
        `/users?$top=999&${FIELDS}`,
        userSchema.transform((user) => listedUser(graph, user)),
      ),
    one: async (graph, { resource }) => {
      const address = path`/users/${resource}?` + FIELDS;
      const user = await orMissing(graph.get('GET /users', address, userSchema));
      return user ? [listedUser(graph, user)] : [];
    },
  }),
};
