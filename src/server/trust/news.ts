import type { Transaction } from '../db/transaction.ts';
import { notify, type News } from '../notifications/notify.ts';
import type { Reader } from './readers.ts';

/** Each is told in the company where they read the report, so that "View" leads there. */
export async function notifyReaders(
  tx: Transaction,
  readers: readonly Reader[],
  ownerId: string,
  news: Omit<News, 'companyId'>,
): Promise<void> {
  for (const { userId, companyId } of readers) {
    await notify(tx, [userId], {
      ...news,
      companyId,
      isForMembers: companyId === ownerId,
      data: { ...news.data, trust_report_id: ownerId },
    });
  }
}
