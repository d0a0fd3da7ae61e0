import type { PersonAccount, Roster } from '../../engine/people.ts';
import type { ScannedAsset, ScanResult } from '../../engine/result.ts';
import type { GwsFacts, User } from './facts.ts';

const LABELS = { 'super admin': 'Super Admin', 'delegated admin': 'Admin', user: 'User' };

function factsOf(asset: ScannedAsset | undefined): Partial<GwsFacts> {
  return asset?.facts ?? {};
}

function lastSeenAt(lastSignIn: User['lastSignIn']): PersonAccount['lastSeenAt'] {
  return lastSignIn === null || lastSignIn === 'never' ? lastSignIn : Date.parse(lastSignIn);
}

function accountOf(asset: ScannedAsset): PersonAccount {
  const { user } = factsOf(asset);
  const role = user?.role ?? null;
  return {
    externalId: asset.externalId,
    name: user?.fullName ?? asset.name,
    emails: user?.emails ?? [asset.name],
    isActive: user?.isActive ?? null,
    isGuest: user?.isGuest ?? false,
    label: user?.isGuest ? 'Guest' : LABELS[role ?? 'user'],
    isAdmin: role === null ? null : role !== 'user',
    hasMfa: user?.has2sv ?? null,
    lastSeenAt: lastSeenAt(user?.lastSignIn ?? null),
    passwordSetAt: 'none',
    hasKeys: false,
  };
}

export function roster({ assets, hidden }: ScanResult): Roster {
  const isHidden = hidden.some(({ kind }) => kind === 'user');
  return {
    accounts: isHidden ? null : assets.filter(({ kind }) => kind === 'user').map(accountOf),
    domains: factsOf(assets.find(({ kind }) => kind === 'customer')).domains ?? null,
  };
}
