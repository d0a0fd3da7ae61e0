import type { PersonAccount, Roster } from '../../engine/people.ts';
import type { ScannedAsset, ScanResult } from '../../engine/result.ts';
import { isAdmin, type SlackFacts } from './facts.ts';

function lastSeenOf(lastAccess: string | null | undefined): PersonAccount['lastSeenAt'] {
  if (lastAccess === undefined) return null;
  return lastAccess === null ? 'never' : Date.parse(lastAccess);
}

function accountOf({ externalId, name, facts }: ScannedAsset): PersonAccount[] {
  const { member, hasTwoFactor = null, lastAccess } = facts as Partial<SlackFacts>;
  if (!member) return [];
  return [
    {
      externalId,
      name,
      emails: member.email ? [member.email] : [],
      isActive: member.isActive,
      isGuest: member.role === 'Guest',
      label: member.role,
      isAdmin: isAdmin(member),
      hasMfa: hasTwoFactor,
      lastSeenAt: lastSeenOf(lastAccess),
      passwordSetAt: 'none',
      hasKeys: false,
    },
  ];
}

export function roster({ assets, hidden }: ScanResult): Roster {
  return {
    accounts: hidden.some(({ kind }) => kind === 'member') ? null : assets.flatMap(accountOf),
  };
}
