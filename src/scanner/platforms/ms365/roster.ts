import type { PersonAccount, Roster } from '../../engine/people.ts';
import type { ScannedAsset, ScanResult } from '../../engine/result.ts';
import type { Ms365Facts } from './facts.ts';

/** Undefined was not read, and null is `unset`. */
function timeOf<Unset extends string>(
  at: string | null | undefined,
  unset: Unset,
): number | Unset | null {
  if (at === undefined) return null;
  return at === null ? unset : Date.parse(at);
}

function accountOf({ externalId, name, facts }: ScannedAsset): PersonAccount {
  const { user, roles, hasMfa = null, lastSignIn } = facts as Partial<Ms365Facts>;
  const isGuest = user?.isGuest ?? false;
  const isAdmin = roles ? roles.length > 0 : null;
  const standing = isAdmin ? 'Admin' : 'User';
  return {
    externalId,
    name,
    emails: user?.emails ?? [],
    isActive: user?.isEnabled ?? null,
    isGuest,
    label: isGuest ? 'Guest' : standing,
    isAdmin,
    // A guest's own organization may ask for MFA, and holds their password.
    hasMfa: isGuest && !hasMfa ? null : hasMfa,
    lastSeenAt: timeOf(lastSignIn, 'never'),
    passwordSetAt: isGuest ? 'none' : timeOf(user?.passwordSetAt, 'none'),
    hasKeys: false,
  };
}

export function roster({ assets, hidden }: ScanResult): Roster {
  const tenant: Partial<Ms365Facts> | undefined = assets.find(
    ({ kind }) => kind === 'tenant',
  )?.facts;
  return {
    accounts: hidden.some(({ kind }) => kind === 'user')
      ? null
      : assets.filter(({ kind }) => kind === 'user').map(accountOf),
    domains:
      tenant?.domains
        ?.filter(({ name, isVerified }) => isVerified && !name.endsWith('.onmicrosoft.com'))
        .map(({ name }) => name) ?? null,
  };
}
