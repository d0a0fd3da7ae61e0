import { DAY, HOUR, MINUTE } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import type { ServerTables } from '../db/server-schema.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';
import { digest, newToken } from './secrets.ts';

export type OneTimeToken = ServerTables['one_time_tokens'];

const PURPOSES = {
  verify_email: { lifetime: DAY, noun: 'verification link', cure: 'Log in to get a new one.' },
  reset: { lifetime: HOUR, noun: 'reset link', cure: 'Ask for a new one.' },
  mfa: { lifetime: 10 * MINUTE, noun: 'sign-in', cure: 'Log in again.' },
  mfa_setup: { lifetime: 10 * MINUTE, noun: 'set-up', cure: 'Start it again.' },
};

export type Purpose = keyof typeof PURPOSES;

/** Kept past their end so that a late click is told "expired" rather than "unknown". */
const KEPT_FOR = 30 * DAY;

/** Ends the user's earlier tokens for the same purpose. */
export async function issueToken(
  tx: Transaction,
  userId: string,
  purpose: Purpose,
): Promise<string> {
  const token = newToken();
  await tx.server
    .deleteFrom('one_time_tokens')
    .where('user_id', '=', userId)
    .where('expires_at', '<', tx.now - KEPT_FOR)
    .execute();
  await expireTokens(tx, userId, [purpose]);
  await tx.server
    .insertInto('one_time_tokens')
    .values({
      id: newId(),
      user_id: userId,
      purpose,
      token_hash: digest(token),
      failures: 0,
      created_at: tx.now,
      expires_at: tx.now + PURPOSES[purpose].lifetime,
    })
    .execute();
  return token;
}

export async function expireTokens(
  { server, now }: Transaction,
  userId: string,
  purposes: readonly Purpose[],
): Promise<void> {
  await server
    .updateTable('one_time_tokens')
    .set({ expires_at: now })
    .where('user_id', '=', userId)
    .where('purpose', 'in', purposes)
    .where('expires_at', '>', now)
    .execute();
}

export async function requireToken(
  { server, now }: Transaction,
  token: string,
  ...purposes: [Purpose, ...Purpose[]]
): Promise<OneTimeToken> {
  const row = await server
    .selectFrom('one_time_tokens')
    .selectAll()
    .where('token_hash', '=', digest(token))
    .where('purpose', 'in', purposes)
    .executeTakeFirst();
  const { noun, cure } = PURPOSES[purposes[0]];
  if (!row) {
    throw new AppError('EXPIRED', `This ${noun} is not valid.`, {
      cure: `Check that it is whole. ${cure}`,
    });
  }
  if (row.used_at !== null)
    throw new AppError('EXPIRED', `This ${noun} was already used.`, { cure });
  if ((row.expires_at ?? Infinity) <= now) {
    throw new AppError('EXPIRED', `This ${noun} has expired, or a newer one replaced it.`, {
      cure,
    });
  }
  return row;
}

export async function changeToken(
  { server }: Transaction,
  id: string,
  changes: Partial<OneTimeToken>,
): Promise<void> {
  await server.updateTable('one_time_tokens').set(changes).where('id', '=', id).execute();
}

/** Returns whose it was. */
export async function spendToken(
  tx: Transaction,
  token: string,
  purpose: Purpose,
): Promise<string> {
  const { id, user_id } = await requireToken(tx, token, purpose);
  await changeToken(tx, id, { used_at: tx.now });
  return user_id;
}
