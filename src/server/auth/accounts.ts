import { z } from 'zod';
import { ONBOARDING_KEY, WELCOME_KEY } from '../../shared/contract/account.ts';
import { ALERT_TYPES } from '../../shared/contract/notifications.ts';
import type { Role } from '../../shared/domain/role.ts';
import { AppError } from '../app-error.ts';
import type { ServerDb } from '../db/database.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { ServerTables } from '../db/server-schema.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';

export type User = ServerTables['users'];

export type Person = Pick<User, 'email' | 'password_hash' | 'first_name' | 'last_name'> &
  Partial<User>;

export const guideKeysColumn = jsonColumn(z.array(z.string()));
export const mutedTypesColumn = jsonColumn(z.array(z.enum(ALERT_TYPES)));

export function fullName(user: Pick<User, 'first_name' | 'last_name'>): string {
  return `${user.first_name} ${user.last_name}`.trim();
}

/** The guest of the sample company is not an account. */
export async function hasAccounts(db: ServerDb): Promise<boolean> {
  const anyone = db.selectFrom('users').select('id').where('email', 'is not', null).limit(1);
  return (await anyone.executeTakeFirst()) !== undefined;
}

export function userByEmail(db: ServerDb, email: string | null): Promise<User | undefined> {
  return db.selectFrom('users').selectAll().where('email', '=', email).executeTakeFirst();
}

export function userById(db: ServerDb, id: string): Promise<User> {
  return db
    .selectFrom('users')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(
      () => new AppError('UNAUTHENTICATED', 'This account no longer exists.'),
    );
}

/** The first account on a server is its operator. By default a user is past onboarding. */
export async function createUser(
  { server, now }: Transaction,
  person: Person,
  home: { companyId: string; role: Role },
): Promise<User> {
  if (await userByEmail(server, person.email)) {
    throw new AppError('CONFLICT', 'An account with this email already exists.', {
      cure: 'Log in with it, reset its password, or use another email.',
      field: 'email',
    });
  }
  const user: User = {
    id: newId(),
    job_title: '',
    home_company_id: home.companyId,
    is_operator: person.email === null || (await hasAccounts(server)) ? 0 : 1,
    is_email_verified: 1,
    mfa_method: null,
    totp_secret: null,
    totp_last_step: 0,
    avatar_id: null,
    invite_id: null,
    entered_client_id: null,
    guide_keys: guideKeysColumn.write([WELCOME_KEY, ONBOARDING_KEY]),
    wants_mail: 1,
    muted_types: mutedTypesColumn.write([]),
    created_at: now,
    updated_at: null,
    ...person,
  };
  await server.insertInto('users').values(user).execute();
  await server
    .insertInto('memberships')
    .values({ user_id: user.id, company_id: home.companyId, role: home.role })
    .execute();
  return user;
}

export async function updateUser(
  { server, now }: Transaction,
  id: string,
  changes: Partial<User>,
): Promise<User> {
  await server
    .updateTable('users')
    .set({ ...changes, updated_at: now })
    .where('id', '=', id)
    .execute();
  return userById(server, id);
}
