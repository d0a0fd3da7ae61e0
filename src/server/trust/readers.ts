import { dayOf } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { fullName } from '../auth/accounts.ts';
import { adminIdsOf, ownCompanies } from '../companies/access.ts';
import type { Company } from '../companies/create.ts';
import { planOf } from '../companies/plans.ts';
import type { ServerDb } from '../db/database.ts';
import { scopeTo, tenantOf } from '../db/tenant.ts';
import type { CompanyContext } from '../http/handle.ts';
import { derivedId } from '../ids.ts';
import type { Core } from '../services.ts';

type Setting = Pick<Core, 'plans' | 'now'>;

export interface Share {
  owner: Company;
  readerCompanyId: string;
  grantedAt: number;
}

/** A report that the caller may read, and as whom. */
export interface Opened {
  owner: Company;
  isOwner: boolean;
}

export function hasReports(company: Company, { plans }: Pick<Core, 'plans'>): boolean {
  return planOf(company, plans).type === 'ESSENTIAL';
}

/** The shares that grant this user something now. Every read of another company's report asks here. */
export async function sharesOf(db: ServerDb, userId: string, setting: Setting): Promise<Share[]> {
  const rows = await db
    .selectFrom('trust_shares as share')
    .innerJoin('companies', 'companies.id', 'share.company_id')
    .selectAll('companies')
    .select(['share.reader_company_id', 'share.granted_at'])
    .where('share.user_id', '=', userId)
    .where('share.token_hash', 'is', null)
    .orderBy('companies.name_key')
    .execute();
  const own = rows.length > 0 ? await ownCompanies(db, userId, setting.now()) : [];
  return rows.flatMap(({ reader_company_id, granted_at, ...owner }) => {
    const reader = own.find(({ id, role }) => id === reader_company_id && role === 'ADMIN');
    return reader && hasReports(owner, setting)
      ? { owner, readerCompanyId: reader.id, grantedAt: granted_at }
      : [];
  });
}

export async function sharesIn(
  db: ServerDb,
  { user, company, services }: CompanyContext,
): Promise<Share[]> {
  const shares = await sharesOf(db, user.id, services);
  return shares.filter(({ readerCompanyId }) => readerCompanyId === company.id);
}

export async function openReport(
  db: ServerDb,
  id: string | undefined,
  context: CompanyContext,
): Promise<Opened> {
  const { company } = context;
  if (id === undefined || id === company.id) {
    return { owner: company, isOwner: company.role === 'ADMIN' };
  }
  const share = (await sharesIn(db, context)).find(({ owner }) => owner.id === id);
  if (share) return { owner: share.owner, isOwner: false };
  throw new AppError('NOT_FOUND', 'This report is not shared with you.', {
    cure: 'Its owner may have ended your access. You can ask for it again.',
  });
}

/** An auditor is a member of the company that they audit, but does not speak for it. */
export function partyName({ company }: CompanyContext): string {
  return company.role === 'TRUST_MANAGE' ? 'Auditor' : (company.managedBy ?? company).name;
}

/** Tells the owner that a reader did `what`. */
export async function recordLook(
  { owner, isOwner }: Opened,
  what: string,
  context: CompanyContext,
): Promise<void> {
  if (isOwner) return;
  const { user, services } = context;
  await tenantOf(services, owner.id).write((db, { now }) =>
    db
      .insertInto('trust_views')
      .values({
        id: derivedId('view', owner.id, user.id, what, dayOf(now)),
        email: user.email ?? '',
        name: fullName(user),
        company_name: partyName(context),
        what,
        at: now,
      })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ at: now }))
      .execute(),
  );
}

/** Someone to notify, and the company in which they read the report. */
export interface Reader {
  userId: string;
  companyId: string;
}

export async function readersOf(
  db: ServerDb,
  ownerId: string,
  setting: Setting,
): Promise<Reader[]> {
  const auditors = await db
    .selectFrom('memberships')
    .select('user_id as userId')
    .where('company_id', '=', ownerId)
    .where('role', '=', 'TRUST_MANAGE')
    .execute();
  const readers = auditors.map(({ userId }) => ({ userId, companyId: ownerId }));
  const shares = await scopeTo(db, ownerId).selectFrom('trust_shares').select('user_id').execute();
  for (const userId of shares.flatMap(({ user_id }) => user_id ?? [])) {
    const share = (await sharesOf(db, userId, setting)).find(({ owner }) => owner.id === ownerId);
    if (share) readers.push({ userId, companyId: share.readerCompanyId });
  }
  return readers;
}

/** Who answers for a report: its company's admins, or else those of its provider. */
export async function ownerIdsOf(db: ServerDb, companyId: string): Promise<string[]> {
  const admins = await adminIdsOf(db, companyId);
  if (admins.length > 0) return admins;
  const staff = await db
    .selectFrom('provider_links as link')
    .innerJoin('memberships', 'memberships.company_id', 'link.provider_id')
    .select('memberships.user_id')
    .where('link.client_id', '=', companyId)
    .where('link.status', '=', 'accepted')
    .where('memberships.role', '=', 'ADMIN')
    .execute();
  return staff.map(({ user_id }) => user_id);
}
