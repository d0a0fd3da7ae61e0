import type { Role } from '../../shared/domain/role.ts';
import { AppError } from '../app-error.ts';
import type { User } from '../auth/accounts.ts';
import { mayManageMembers, type CompanyAccess } from '../companies/access.ts';
import type { ServerDb } from '../db/database.ts';

export type CompanyMember = User & { role: Role; ends_at: number | null };

export function readMembers(db: ServerDb, companyId: string): Promise<CompanyMember[]> {
  return db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .selectAll('users')
    .select(['memberships.role', 'memberships.ends_at'])
    .where('memberships.company_id', '=', companyId)
    .orderBy('users.email')
    .execute();
}

export async function requireMayManageMembers(db: ServerDb, company: CompanyAccess): Promise<void> {
  if (await mayManageMembers(db, company)) return;
  throw new AppError(
    'FORBIDDEN',
    `${company.name} has an admin of its own, who manages its members.`,
  );
}
