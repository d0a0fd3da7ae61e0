import {
  notificationData,
  type NotificationData,
  type NotificationType,
} from '../../shared/contract/notifications.ts';
import { DAY } from '../../shared/domain/time.ts';
import { batches } from '../db/batches.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { ServerTables } from '../db/server-schema.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';

export const dataColumn = jsonColumn(notificationData);

export interface News {
  type: NotificationType;
  /** Where its action takes place. It is hidden from those who lose access to that company. */
  companyId: string;
  message: string;
  detail?: string;
  data?: NotificationData;
  /** For any member, rather than only for an admin. */
  isForMembers?: boolean;
  skipsMail?: boolean;
}

const KEPT_FOR = 90 * DAY;

export async function notify(
  tx: Transaction,
  userIds: readonly string[],
  news: News,
): Promise<void> {
  for (const batch of batches([...new Set(userIds)])) {
    const rows = batch.map((userId) => ({
      id: newId(),
      user_id: userId,
      company_id: news.companyId,
      type: news.type,
      status: 'NEW' as const,
      needs_admin: news.isForMembers ? (0 as const) : (1 as const),
      message: news.message,
      detail: news.detail ?? '',
      data: dataColumn.write(news.data ?? {}),
      created_at: tx.now,
      mail_due_at: news.skipsMail ? null : tx.now,
    }));
    await tx.server.insertInto('notifications').values(rows).execute();
    for (const userId of batch) tx.notified.add(userId);
  }
  await tx.server
    .deleteFrom('notifications')
    .where('company_id', '=', news.companyId)
    .where('created_at', '<', tx.now - KEPT_FOR)
    .execute();
}

export type StoredNotification = Omit<ServerTables['notifications'], 'data'> & {
  data: NotificationData;
};

/** SQL never looks inside `data`, so the caller filters by it. */
export async function findNotifications(
  { server }: Transaction,
  where: Partial<Pick<StoredNotification, 'id' | 'user_id' | 'company_id' | 'type'>>,
): Promise<StoredNotification[]> {
  const rows = await server
    .selectFrom('notifications')
    .selectAll()
    .where((eb) => eb.and(where))
    .execute();
  return rows.map((row) => ({ ...row, data: dataColumn.read(row.data) }));
}

export async function withdraw(
  tx: Transaction,
  notifications: readonly StoredNotification[],
): Promise<void> {
  for (const batch of batches(notifications)) {
    await tx.server
      .deleteFrom('notifications')
      .where(
        'id',
        'in',
        batch.map(({ id }) => id),
      )
      .execute();
  }
  for (const { user_id } of notifications) tx.notified.add(user_id);
}

/** Shows an invite or a request as answered. */
export async function markAnswered(
  tx: Transaction,
  notifications: readonly StoredNotification[],
  accept: boolean,
): Promise<void> {
  for (const { id, user_id, data } of notifications) {
    await tx.server
      .updateTable('notifications')
      .set({ status: 'READ', data: dataColumn.write({ ...data, accept }) })
      .where('id', '=', id)
      .execute();
    tx.notified.add(user_id);
  }
}
