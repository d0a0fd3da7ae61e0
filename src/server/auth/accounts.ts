import { randomBytes } from 'node:crypto';
import type { Role } from '../../shared/domain/role.ts';
import { AppError } from '../app-error.ts';
import type { ServerDb } from '../db/database.ts';
import type { ServerTables } from '../db/schema.ts';
import { newId } from '../ids.ts';
import type { User } from './sessions.ts';

export type Company = ServerTables['companies'];

export type Person = Pick<
  User,
  'email' | 'password_hash' | 'first_name' | 'last_name' | 'job_title'
>;

/** The guest of the sample company is not an account. */
export async function hasAccounts(db: ServerDb): Promise<boolean> {
  const anyone = db.selectFrom('users').select('id').where('email', 'is not', null).limit(1);
  return (await anyone.executeTakeFirst()) !== undefined;
}

export async function createCompany(
  db: ServerDb,
  { name, isSample }: { name: string; isSample: boolean },
  now: number,
): Promise<Company> {
  const nameKey = isSample ? null : name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
  if (
    await db.selectFrom('companies').select('id').where('name_key', '=', nameKey).executeTakeFirst()
  ) {
    throw new AppError(
      'CONFLICT',
      "Sorry, this company name already exists. Please contact your company's administrator.",
      { field: 'companyName' },
    );
  }
  const company: Company = {
    id: newId(),
    name,
    name_key: nameKey,
    is_sample: isSample ? 1 : 0,
    aws_external_id: `parapet-${randomBytes(16).toString('hex')}`,
    created_at: now,
  };
  await db.insertInto('companies').values(company).execute();
  return company;
}

/** The first account on a server is its operator. */
export async function createUser(
  db: ServerDb,
  person: Person,
  home: { companyId: string; role: Role },
  now: number,
): Promise<User> {
  if (
    await db.selectFrom('users').select('id').where('email', '=', person.email).executeTakeFirst()
  ) {
    throw new AppError('CONFLICT', 'An account with this email already exists.', {
      cure: 'Log in with it, or use another email.',
      field: 'email',
    });
  }
  const user: User = {
    ...person,
    id: newId(),
    home_company_id: home.companyId,
    is_operator: person.email === null || (await hasAccounts(db)) ? 0 : 1,
    created_at: now,
  };
  await db.insertInto('users').values(user).execute();
  await db
    .insertInto('memberships')
    .values({ user_id: user.id, company_id: home.companyId, role: home.role })
    .execute();
  return user;
}

export async function createCompanyWithAdmin(
  db: ServerDb,
  name: string,
  person: Person,
  now: number,
): Promise<User> {
  const company = await createCompany(db, { name, isSample: false }, now);
  return createUser(db, person, { companyId: company.id, role: 'ADMIN' }, now);
}

/** Every company that the user may enter now, with their role in it. */
export function companiesOf(db: ServerDb, userId: string): Promise<(Company & { role: Role })[]> {
  return db
    .selectFrom('memberships')
    .innerJoin('companies', 'companies.id', 'memberships.company_id')
    .selectAll('companies')
    .select('memberships.role')
    .where('memberships.user_id', '=', userId)
    .execute();
}
