import type { ServerDb } from '../db/database.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';
import { newReadableCode, readableDigest } from './secrets.ts';

const CODES_ISSUED = 10;

export async function replaceRecoveryCodes(
  { server, now }: Transaction,
  userId: string,
): Promise<string[]> {
  const codes = Array.from({ length: CODES_ISSUED }, newReadableCode);
  await server
    .deleteFrom('one_time_tokens')
    .where('user_id', '=', userId)
    .where('purpose', '=', 'recovery')
    .execute();
  await server
    .insertInto('one_time_tokens')
    .values(
      codes.map((code) => ({
        id: newId(),
        user_id: userId,
        purpose: 'recovery',
        token_hash: readableDigest(code),
        failures: 0,
        created_at: now,
      })),
    )
    .execute();
  return codes;
}

export async function spendRecoveryCode(
  { server, now }: Transaction,
  userId: string,
  code: string,
): Promise<boolean> {
  const { numUpdatedRows } = await server
    .updateTable('one_time_tokens')
    .set({ used_at: now })
    .where('user_id', '=', userId)
    .where('purpose', '=', 'recovery')
    .where('token_hash', '=', readableDigest(code))
    .where('used_at', 'is', null)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

export async function countRecoveryCodes(db: ServerDb, userId: string): Promise<number> {
  const { count } = await db
    .selectFrom('one_time_tokens')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('user_id', '=', userId)
    .where('purpose', '=', 'recovery')
    .where('used_at', 'is', null)
    .executeTakeFirstOrThrow();
  return count;
}
