import { WITHHELD } from '../../shared/contract/company.ts';
import type { Member } from '../../shared/contract/member.ts';
import { AppError } from '../app-error.ts';
import { auditAccount } from '../audit/record.ts';
import { ownCompanies, providerIn } from '../companies/access.ts';
import { planOf } from '../companies/plans.ts';
import type { ServerDb } from '../db/database.ts';
import type { Transaction } from '../db/transaction.ts';
import type { PublicContext } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import type { Services } from '../services.ts';
import { guideKeysColumn, type User } from './accounts.ts';
import { countRecoveryCodes } from './recovery-codes.ts';
import { openSession } from './sessions.ts';

/** Where mail was switched off since they signed up, nobody could verify anything. */
export async function isVerified(db: ServerDb, user: User, { mailer }: Services): Promise<boolean> {
  return user.is_email_verified === 1 || !(await mailer.isSetUp(db));
}

export async function memberView(db: ServerDb, user: User, services: Services): Promise<Member> {
  const companies = await ownCompanies(db, user.id, services.now());
  const home = companies.find(({ id }) => id === user.home_company_id);
  if (!home) throw new AppError('UNAUTHENTICATED', 'Your account no longer belongs to a company.');
  const sample = companies.find(({ is_sample }) => is_sample);
  const isAuditor = home.role === 'TRUST_MANAGE';
  return {
    userId: user.id,
    email: user.email ?? '',
    first_name: user.first_name,
    last_name: user.last_name,
    jobTitle: user.job_title,
    avatar: user.avatar_id,
    invite_id: user.invite_id,
    updated_at: isoTime(user.updated_at ?? user.created_at),
    isAdminRole: home.role === 'ADMIN',
    roleName: home.role === 'ADMIN' ? 'Admin User' : 'Employee User',
    role: isAuditor ? 'TRUST_MANAGE' : 'SELF_MANAGE',
    companyId: home.id,
    companyName: home.name,
    companyType: home.provider_application === 'approved' ? 'SERVICE_PROVIDER' : 'COMPANY',
    companyLogo: home.logo_id,
    companyCreatedAt: isoTime(home.created_at),
    numberOfEmployees: isAuditor ? null : home.employees,
    plan_id: isAuditor ? WITHHELD : planOf(home, services.plans).id,
    source: home.origin,
    currentImpersonatedCompanyId: await enteredClientId(db, user),
    otherCompanies: companies.filter((company) => company !== home && company !== sample),
    isGuest: user.email === null,
    isOperator: user.is_operator === 1,
    isEmailVerified: await isVerified(db, user, services),
    mfaMethod: user.mfa_method,
    recoveryCodesLeft: await countRecoveryCodes(db, user.id),
    guideKeys: guideKeysColumn.read(user.guide_keys),
    sampleCompany: sample ? { id: sample.id, name: sample.name } : null,
  };
}

export async function enteredClientId(db: ServerDb, user: User): Promise<string | null> {
  const id = user.entered_client_id;
  return id !== null && (await providerIn(db, user.id, id)) ? id : null;
}

export async function signIn(
  tx: Transaction,
  user: User,
  { services, device }: PublicContext,
): Promise<{ member: Member; token: string }> {
  await auditAccount(tx, user, 'user.signed_in', `Signed in from ${device}.`);
  services.log.info({ user: user.id }, 'Signed in.');
  return {
    member: await memberView(tx.server, user, services),
    token: await openSession(tx, user.id, { kind: 'session', name: device }),
  };
}
