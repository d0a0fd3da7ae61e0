import type { PersonAccount } from '../../scanner/engine/people.ts';
import type { PlatformCode } from '../../shared/domain/platform.ts';
import { fullName, type User } from '../auth/accounts.ts';
import type { Role } from '../../shared/domain/role.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { derivedId } from '../ids.ts';
import { sourceName } from '../sources/queries.ts';

/** An account on any platform, Parapet's own members included. */
export interface Account extends PersonAccount {
  id: string;
  platform: PlatformCode;
  /** Null for a member. */
  sourceId: string | null;
  sourceName: string;
  avatarId?: string;
}

type Member = Pick<
  User,
  'id' | 'email' | 'first_name' | 'last_name' | 'mfa_method' | 'avatar_id'
> & {
  role: Role;
};

/** The suites that say who works at the company. */
export function isDirectory({ platform }: { platform: PlatformCode }): boolean {
  return platform === 'MS365' || platform === 'GWS';
}

export function storedFacts({ facts }: Pick<Row<'person_accounts'>, 'facts'>): PersonAccount {
  return JSON.parse(facts) as PersonAccount;
}

/** Whoever is looking at the sample is no part of its story. */
export function readMembers(db: ServerDb, companyId: string): Promise<Member[]> {
  return db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .innerJoin('companies', 'companies.id', 'memberships.company_id')
    .select(['users.id', 'email', 'first_name', 'last_name', 'mfa_method', 'avatar_id', 'role'])
    .where('memberships.company_id', '=', companyId)
    .where('companies.is_sample', '=', 0)
    .orderBy('users.id')
    .execute();
}

function memberAccount(member: Member, companyId: string): Account {
  return {
    id: derivedId('member', companyId, member.id),
    platform: 'PARAPET',
    sourceId: null,
    sourceName: 'Parapet',
    avatarId: member.avatar_id ?? undefined,
    externalId: member.id,
    name: fullName(member).trim() || (member.email ?? ''),
    emails: member.email === null ? [] : [member.email],
    isActive: true,
    // An outside auditor is not expected in the directory.
    isGuest: member.role === 'TRUST_MANAGE',
    label: member.role === 'ADMIN' ? 'Admin' : 'User',
    isAdmin: member.role === 'ADMIN',
    hasMfa: member.mfa_method !== null,
    lastSeenAt: 'none',
    passwordSetAt: 'none',
    hasKeys: false,
  };
}

export async function readAccounts(
  db: CompanyDb,
  sources: readonly Row<'sources'>[],
  members: readonly Member[],
  companyId: string,
): Promise<Account[]> {
  const byId = new Map(sources.map((source) => [source.id, source]));
  const rows = await db
    .selectFrom('person_accounts')
    .select(['id', 'source_id', 'facts'])
    .execute();
  const scanned = rows.flatMap((row) => {
    const source = byId.get(row.source_id);
    if (!source) return [];
    const place = {
      platform: source.platform,
      sourceId: source.id,
      sourceName: sourceName(source),
    };
    return [Object.assign(storedFacts(row), place, { id: row.id })];
  });
  return [...scanned, ...members.map((member) => memberAccount(member, companyId))];
}
