import type { PersonAccount, Roster } from '../../engine/people.ts';
import type { ScannedAsset, ScanResult } from '../../engine/result.ts';
import type { AwsFacts, UserCredentials } from './facts.ts';
import { adminPolicies } from './rules/iam/user-admin.ts';

function lastUse({ password, keys }: UserCredentials): number | 'never' | 'none' {
  const days = [password, ...keys].flatMap((credential) => credential?.usedOn ?? []);
  if (days.length > 0) return Math.max(...days.map((day) => Date.parse(day)));
  // AWS forgets the use of a password or key that was removed.
  return password || keys.length > 0 ? 'never' : 'none';
}

function accountOf({ externalId, name, facts }: ScannedAsset): PersonAccount {
  const { credentials, heldPolicies } = facts as Partial<AwsFacts>;
  const hasKeys = credentials ? credentials.keys.length > 0 : null;
  const password = credentials?.password;
  return {
    externalId,
    name,
    emails: /^[^@]+@[^@]+\.[^@]+$/.test(name) ? [name] : [],
    isActive: credentials ? Boolean(password) || hasKeys : null,
    isGuest: false,
    label: 'IAM User',
    isAdmin: heldPolicies ? adminPolicies(heldPolicies).length > 0 : null,
    hasMfa: credentials ? (password ? credentials.hasMfa : 'none') : null,
    lastSeenAt: credentials ? lastUse(credentials) : null,
    passwordSetAt: credentials ? (password ? Date.parse(password.setAt) : 'none') : null,
    hasKeys,
  };
}

export function rosterOf({ assets, hidden }: ScanResult): Roster {
  if (hidden.some(({ kind }) => kind === 'iam-user')) return { accounts: null };
  return { accounts: assets.filter(({ kind }) => kind === 'iam-user').map(accountOf) };
}
