import { fullName, type User } from '../auth/accounts.ts';
import type { ServerDb } from '../db/database.ts';
import { scopeTo } from '../db/tenant.ts';
import { readMembers } from '../members/queries.ts';

export interface Colleague {
  email: string;
  name: string;
  /** Null for the sample's fictional people, who have no accounts. */
  userId: string | null;
}

/** By email. */
export type Staff = ReadonlyMap<string, Colleague>;

export function colleagueOf(user: User): Colleague {
  const email = user.email ?? 'guest@sample.example';
  return { email, name: fullName(user).trim() || email, userId: user.id };
}

/** Those who can take a lesson or acknowledge a policy now: every member but outside auditors. */
export async function readStaff(server: ServerDb, companyId: string): Promise<Staff> {
  const members = (await readMembers(server, companyId)).filter(
    ({ role }) => role !== 'TRUST_MANAGE',
  );
  const everyone = [...(await readSamplePeople(server, companyId)), ...members.map(colleagueOf)];
  return new Map(everyone.map((each) => [each.email, each]));
}

async function readSamplePeople(server: ServerDb, companyId: string): Promise<Colleague[]> {
  const company = await server
    .selectFrom('companies')
    .select('is_sample')
    .where('id', '=', companyId)
    .executeTakeFirst();
  if (!company?.is_sample) return [];
  const learners = await scopeTo(server, companyId)
    .selectFrom('learners')
    .select(['email', 'name'])
    .where('joined_at', 'is not', null)
    .execute();
  return learners.map((learner) => ({ ...learner, userId: null }));
}
