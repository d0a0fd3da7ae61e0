import type { ServerDb } from '../db/database.ts';
import type { Transaction } from '../db/transaction.ts';
import type { Services } from '../services.ts';
import type { User } from './accounts.ts';

/** Call when the user has used something that went only to their mailbox. */
export async function markEmailProven({ server }: Transaction, userId: string): Promise<void> {
  await server
    .insertInto('proven_emails')
    .values({ user_id: userId })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/**
 * Stricter than "verified": anyone can invite any address to a company of their own and follow the
 * copied link. Only a server that nobody else can reach takes the word of whoever registers.
 */
export async function isEmailProven(
  db: ServerDb,
  user: User,
  { isShared }: Pick<Services, 'isShared'>,
): Promise<boolean> {
  if (!isShared && user.invite_id === null && user.is_email_verified) return true;
  const proof = db.selectFrom('proven_emails').select('user_id').where('user_id', '=', user.id);
  return (await proof.executeTakeFirst()) !== undefined;
}
