import type { Role } from '../../shared/domain/role.ts';
import type { ServerDb } from '../db/database.ts';
import type { Company } from './create.ts';

export interface CompanyAccess extends Company {
  role: Role;
  /** The provider through which the user is here, in company mode. */
  managedBy: { id: string; name: string } | null;
}

/** The companies that the user is a member of. Every check of access starts here. */
export async function ownCompanies(
  db: ServerDb,
  userId: string,
  now: number,
): Promise<CompanyAccess[]> {
  const rows = await db
    .selectFrom('memberships')
    .innerJoin('companies', 'companies.id', 'memberships.company_id')
    .selectAll('companies')
    .select('memberships.role')
    .where('memberships.user_id', '=', userId)
    .where((eb) => eb.or([eb('ends_at', 'is', null), eb('ends_at', '>', now)]))
    .orderBy('companies.created_at')
    .execute();
  return rows.map((row) => ({ ...row, managedBy: null }));
}

/** The admins of an approved provider are admins of each client that has accepted it. */
async function managedCompanies(
  db: ServerDb,
  userId: string,
  onlyId?: string,
): Promise<CompanyAccess[]> {
  const all = db
    .selectFrom('memberships')
    .innerJoin('companies as provider', 'provider.id', 'memberships.company_id')
    .innerJoin('provider_links as link', 'link.provider_id', 'provider.id')
    .innerJoin('companies', 'companies.id', 'link.client_id')
    .selectAll('companies')
    .select(['provider.id as providerId', 'provider.name as providerName'])
    .where('memberships.user_id', '=', userId)
    .where('memberships.role', '=', 'ADMIN')
    .where('provider.provider_application', '=', 'approved')
    .where('link.status', '=', 'accepted');
  const rows = await (
    onlyId === undefined ? all : all.where('companies.id', '=', onlyId)
  ).execute();
  return rows.map(({ providerId, providerName, ...company }) => ({
    ...company,
    role: 'ADMIN',
    managedBy: { id: providerId, name: providerName },
  }));
}

/** The user's standing in one company, if they have any now. */
export async function accessTo(
  db: ServerDb,
  userId: string,
  companyId: string,
  now: number,
): Promise<CompanyAccess | undefined> {
  const own = (await ownCompanies(db, userId, now)).find(({ id }) => id === companyId);
  if (own?.role === 'ADMIN') return own;
  return (await managedCompanies(db, userId, companyId))[0] ?? own;
}

/** The provider through which the user is an admin there, unless they are one in their own right. */
export async function providerIn(
  db: ServerDb,
  userId: string,
  companyId: string,
): Promise<CompanyAccess['managedBy']> {
  if ((await adminIdsOf(db, companyId)).includes(userId)) return null;
  return (await managedCompanies(db, userId, companyId))[0]?.managedBy ?? null;
}

/** Every company that the user may enter now, by id. */
export async function allAccess(
  db: ServerDb,
  userId: string,
  now: number,
): Promise<Map<string, CompanyAccess>> {
  const own = await ownCompanies(db, userId, now);
  const mayManage = own.some(({ provider_application }) => provider_application === 'approved');
  const all = [...(mayManage ? await managedCompanies(db, userId) : []), ...own];
  const adminLast = all.toSorted((a, b) => Number(a.role === 'ADMIN') - Number(b.role === 'ADMIN'));
  return new Map(adminLast.map((company) => [company.id, company]));
}

export async function adminIdsOf(db: ServerDb, companyId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('memberships')
    .select('user_id')
    .where('company_id', '=', companyId)
    .where('role', '=', 'ADMIN')
    .execute();
  return rows.map(({ user_id }) => user_id);
}

/** Otherwise a provider could plant an admin who stays after the provider is removed. */
export async function mayManageMembers(db: ServerDb, company: CompanyAccess): Promise<boolean> {
  if (company.role !== 'ADMIN' || company.is_sample) return false;
  return !company.managedBy || (await adminIdsOf(db, company.id)).length === 0;
}
