import type { Member } from '../../shared/contract/auth.ts';
import { AppError } from '../app-error.ts';
import type { ServerDb } from '../db/database.ts';
import { isoTime } from '../iso-time.ts';
import { companiesOf } from './accounts.ts';
import { openSession, type User } from './sessions.ts';

export async function memberView(db: ServerDb, user: User): Promise<Member> {
  const companies = await companiesOf(db, user.id);
  const home = companies.find(({ id }) => id === user.home_company_id);
  if (!home) throw new AppError('UNAUTHENTICATED', 'Your account no longer belongs to a company.');
  const sample = companies.find(({ is_sample }) => is_sample);
  return {
    userId: user.id,
    email: user.email ?? '',
    first_name: user.first_name,
    last_name: user.last_name,
    isAdminRole: home.role === 'ADMIN',
    roleName: home.role === 'ADMIN' ? 'Admin User' : 'Employee User',
    role: home.role === 'TRUST_MANAGE' ? 'TRUST_MANAGE' : 'SELF_MANAGE',
    companyId: home.id,
    companyName: home.name,
    companyCreatedAt: isoTime(home.created_at),
    isGuest: user.email === null,
    sampleCompany: sample ? { id: sample.id, name: sample.name } : null,
  };
}

export async function signIn(
  db: ServerDb,
  user: User,
  now: number,
): Promise<{ member: Member; token: string }> {
  return {
    member: await memberView(db, user),
    token: await openSession(db, user.id, 'session', now),
  };
}
