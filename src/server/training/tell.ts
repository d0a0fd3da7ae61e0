import type { CompanyTransaction } from '../db/tenant.ts';
import { notify, type News } from '../notifications/notify.ts';

export interface Message {
  /** Null for someone who has no account, and hears nothing. */
  to: string | null;
  news: Omit<News, 'companyId'>;
}

/** Stores the same news for many people at once. A sample's is never mailed. */
export async function tell(tx: CompanyTransaction, messages: readonly Message[]): Promise<void> {
  if (messages.length === 0) return;
  const { companyId } = tx;
  const { is_sample } = await tx.server
    .selectFrom('companies')
    .select('is_sample')
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  for (const alike of Map.groupBy(messages, ({ news }) => JSON.stringify(news)).values()) {
    const userIds = alike.flatMap(({ to }) => to ?? []);
    const news = alike[0]?.news;
    if (!news || userIds.length === 0) continue;
    await notify(tx, userIds, { ...news, companyId, ...(is_sample ? { skipsMail: true } : {}) });
  }
}
