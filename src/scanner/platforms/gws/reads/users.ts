import { z } from 'zod';
import { dayOf } from '../../../../shared/domain/time.ts';
import { sortedSet } from '../../../engine/order.ts';
import { type Listed, notUnderstood } from '../../../engine/read.ts';
import { by, detail, type GwsReads, listing, refOf } from '../define.ts';
import type { GwsFacts, User } from '../facts.ts';
import type { GwsSession } from '../session.ts';

const LIST = 'directory.users.list';

const address = z.string().toLowerCase();
const time = z.iso.datetime({ offset: true }).transform(Date.parse);
const userSchema = z.object({
  id: z.string().min(1),
  primaryEmail: address,
  aliases: z.array(address).default([]),
  nonEditableAliases: z.array(address).default([]),
  name: z.object({ fullName: z.string().optional() }).optional(),
  isAdmin: z.boolean().optional(),
  isDelegatedAdmin: z.boolean().optional(),
  isGuestUser: z.boolean().default(false),
  isEnrolledIn2Sv: z.boolean().optional(),
  suspended: z.boolean().optional(),
  suspensionReason: z.string().optional(),
  archived: z.boolean().default(false),
  creationTime: time.optional(),
  lastLoginTime: time.optional(),
});

type GoogleUser = z.infer<typeof userSchema>;
type Entry = GwsFacts['directory'][number];

function roleOf({ isAdmin, isDelegatedAdmin }: GoogleUser): User['role'] {
  if (isAdmin) return 'super admin';
  if (isDelegatedAdmin) return 'delegated admin';
  return isAdmin === undefined || isDelegatedAdmin === undefined ? null : 'user';
}

function isActive({ suspended, archived }: GoogleUser): boolean | null {
  if (archived) return false;
  return suspended === undefined ? null : !suspended;
}

function lastSignIn({ lastLoginTime }: GoogleUser): string | null {
  if (lastLoginTime === undefined) return null;
  return lastLoginTime <= 0 ? 'never' : dayOf(lastLoginTime);
}

function entryOf(given: GoogleUser): Entry {
  const { primaryEmail, aliases, nonEditableAliases, suspended, suspensionReason } = given;
  return {
    id: given.id,
    createdAt: given.creationTime ?? null,
    user: {
      fullName: given.name?.fullName || primaryEmail,
      emails: [...new Set([primaryEmail, ...sortedSet([...aliases, ...nonEditableAliases])])],
      isActive: isActive(given),
      isSuspendedByGoogle: suspended === true && (suspensionReason || 'ADMIN') !== 'ADMIN',
      isGuest: given.isGuestUser,
      role: roleOf(given),
      has2sv: given.isEnrolledIn2Sv ?? null,
      lastSignIn: lastSignIn(given),
    },
  };
}

function listed({ id, createdAt, user }: Entry): Listed<User> {
  return { ...refOf('user', id, user.emails[0] ?? id), createdAt, fact: user };
}

async function listUsers(google: GwsSession, search?: { query: string }): Promise<Entry[]> {
  const query = { customer: 'my_customer', maxResults: '500', ...search };
  const users = await google.list({ call: LIST, path: '/users', query }, 'users', userSchema);
  if (users.length === 0) throw notUnderstood(LIST, 'it lacks even the admin who signed in.');
  return users.map(entryOf);
}

function superAdminsIn(directory: Entry[]): string[] {
  const candidates = directory.filter(({ user }) => user.isActive !== false);
  const admins = candidates.filter(({ user }) => user.role === 'super admin');
  if (
    candidates.some(({ user }) => user.role === null) ||
    admins.some(({ user }) => user.isActive === null)
  ) {
    throw notUnderstood(LIST, 'it does not say who is an active super admin.');
  }
  return sortedSet(admins.map((entry) => listed(entry).name));
}

export const userReads: GwsReads<'directory' | 'user' | 'superAdmins'> = {
  directory: detail({
    ...by(LIST),
    on: 'customer',
    isTransient: true,
    read: (google) => listUsers(google),
  }),
  user: listing({
    ...by(LIST),
    on: 'customer',
    lists: 'user',
    needs: ['directory'],
    goneOn: ['404'],
    list: async (_google, _customer, { directory }) => directory.map(listed),
    one: async (google, { externalId }) => {
      const path = `/users/${encodeURIComponent(externalId)}`;
      return [listed(entryOf(await google.get({ call: 'directory.users.get', path }, userSchema)))];
    },
  }),
  superAdmins: detail({
    ...by(LIST),
    on: 'customer',
    needs: ['directory'],
    read: (_google, _customer, { directory }) => superAdminsIn(directory),
    one: async (google) => superAdminsIn(await listUsers(google, { query: 'isAdmin=true' })),
  }),
};
