import { DAY } from '../../shared/domain/time.ts';
import { userByEmail, type User } from '../auth/accounts.ts';
import { ownCompanies } from '../companies/access.ts';
import type { ServerDb } from '../db/database.ts';
import type { ServerTables } from '../db/server-schema.ts';
import type { Transaction } from '../db/transaction.ts';
import { findNotifications, notify, type StoredNotification } from '../notifications/notify.ts';

export const INVITE_LIFETIME = 14 * DAY;

export type Link = ServerTables['provider_links'] & { providerName: string };

export function readLinks(
  db: ServerDb,
  where: Partial<Pick<Link, 'id' | 'provider_id' | 'client_id' | 'email' | 'status'>>,
): Promise<Link[]> {
  return db
    .selectFrom('provider_links')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('companies')
        .select('name')
        .whereRef('companies.id', '=', 'provider_id')
        .$asScalar()
        .$notNull()
        .as('providerName'),
    )
    .where((eb) => eb.and(where))
    .orderBy('sent_at', 'desc')
    .execute();
}

/** Puts an invite in its recipient's inbox, if they have an account and a company to answer for. */
export async function deliverInvite(tx: Transaction, link: Link): Promise<void> {
  const user = await userByEmail(tx.server, link.email);
  if (!user) return;
  const answerable = (await ownCompanies(tx.server, user.id, tx.now)).filter(
    ({ id, role, is_sample }) => role === 'ADMIN' && !is_sample && id !== link.provider_id,
  );
  const company = answerable.find(({ id }) => id === user.home_company_id) ?? answerable[0];
  if (!company) return;
  await notify(tx, [user.id], {
    type: 'PROVIDER_INVITATION_TO_CUSTOMER',
    companyId: company.id,
    message: `${link.providerName} asks to manage ${company.name}.`,
    detail: 'Its admins would see your findings and act on them, until you remove it in Settings.',
    data: { invite_id: link.id, email: link.email },
    // The invite has a mail of its own.
    skipsMail: true,
  });
}

/** For someone who signs up after they were invited. */
export async function deliverProviderInvites(tx: Transaction, { email }: User): Promise<void> {
  for (const link of await readLinks(tx.server, { email: email ?? '', status: 'pending' })) {
    if (link.sent_at + INVITE_LIFETIME > tx.now) await deliverInvite(tx, link);
  }
}

export async function unansweredNotices(
  tx: Transaction,
  link: Link,
): Promise<StoredNotification[]> {
  const user = await userByEmail(tx.server, link.email);
  const notices = user
    ? await findNotifications(tx, { user_id: user.id, type: 'PROVIDER_INVITATION_TO_CUSTOMER' })
    : [];
  return notices.filter(({ data }) => data.invite_id === link.id && data.accept === undefined);
}
