import { AppError } from '../app-error.ts';
import { guideKeysColumn, updateUser, userById } from '../auth/accounts.ts';
import type { Transaction } from '../db/transaction.ts';

const MOST_KEYS = 200;

export async function setGuide(
  tx: Transaction,
  userId: string,
  key: string,
  isSeen: boolean,
): Promise<string[]> {
  const { guide_keys } = await userById(tx.server, userId);
  const others = guideKeysColumn.read(guide_keys).filter((each) => each !== key);
  const keys = isSeen ? [...others, key] : others;
  if (keys.length > MOST_KEYS)
    throw new AppError('TOO_LARGE', `At most ${MOST_KEYS} guides are remembered.`);
  await updateUser(tx, userId, { guide_keys: guideKeysColumn.write(keys) });
  return keys;
}
