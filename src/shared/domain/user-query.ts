import type { IdentityUser, UserDetail, UserQuery } from '../contract/identity.ts';

// The server stores these keys and pages in SQL; the offline cache applies them in memory.

type NumericSort = Exclude<UserQuery['sortBy'], 'name'>;

const STATUS_ORDER = { Disabled: 0, Unknown: 1, Active: 2 };

/** What is unknown sorts below every known value. */
export function sortKeysOf(user: IdentityUser): Record<NumericSort, number> {
  const neverOrUnknown = user.lastSeenState === 'never' ? 0 : -1;
  return {
    status: STATUS_ORDER[user.status],
    lastSeen: user.lastSeen === null ? neverOrUnknown : Date.parse(user.lastSeen),
    passwordAge: user.passwordAge ?? -1,
    riskScore: user.riskScore ?? -1,
    opportunities: user.opportunities,
    mfaEnabled: user.mfaEnabled === null ? -1 : Number(user.mfaEnabled),
  };
}

/** Without accents, so that Émile sorts among the Es. Kept to what sorts alike as bytes. */
export function nameKeyOf({ name }: IdentityUser): string {
  return name
    .normalize('NFKD')
    .replace(/[\p{M}\u{D800}-\u{10FFFF}]/gu, '')
    .toLowerCase()
    .slice(0, 200);
}

export function searchTextOf({ userId, name, accounts }: UserDetail): string {
  const names = accounts.flatMap((account) => [account.name, ...account.emails]);
  return [...new Set([name, ...names, userId.slice(-6)])].join('\n').toLowerCase();
}

export function orderOf({ sortBy, sortOrder }: UserQuery): 'asc' | 'desc' {
  return sortOrder ?? (sortBy === 'name' ? 'asc' : 'desc');
}

function compare<Key extends string | number>(a: Key, b: Key): number {
  return a < b ? -1 : Number(a > b);
}

export function queryUsers(
  everyone: readonly UserDetail[],
  query: UserQuery,
): { users: UserDetail[]; total: number; totalPages: number } {
  const { page, limit, statusFilter, sortBy } = query;
  const search = query.search?.toLowerCase() ?? '';
  const direction = orderOf(query) === 'asc' ? 1 : -1;
  const matching = everyone
    .filter(
      (user) =>
        user.isHidden === (statusFilter === 'Hidden') &&
        (statusFilter !== 'Suspended' || user.status === 'Disabled') &&
        searchTextOf(user).includes(search),
    )
    .map((user) => {
      const name = nameKeyOf(user);
      return { user, name, key: sortBy === 'name' ? name : sortKeysOf(user)[sortBy] };
    })
    .toSorted(
      (a, b) =>
        direction * compare(a.key, b.key) ||
        compare(a.name, b.name) ||
        compare(a.user.userId, b.user.userId),
    );
  return {
    users: matching.slice((page - 1) * limit, page * limit).map(({ user }) => user),
    total: matching.length,
    totalPages: Math.ceil(matching.length / limit),
  };
}
