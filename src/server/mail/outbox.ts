import { setImmediate as breathe } from 'node:timers/promises';
import { DAY, MINUTE } from '../../shared/domain/time.ts';
import { createChore } from '../chore.ts';
import { accessTo } from '../companies/access.ts';
import type { ServerTables } from '../db/server-schema.ts';
import type { Services } from '../services.ts';
import type { Letter } from './render.ts';

/** What the vault binds an unsubscribe token to. */
export const UNSUBSCRIBE = 'unsubscribe';

const RETRY_AFTER = 10 * MINUTE;
const GIVE_UP_AFTER = DAY;
const BATCH = 20;

type Notification = ServerTables['notifications'];

/** Mails notifications after they are stored, so a slow SMTP server loses and delays nothing else. */
export function startOutbox(services: Services): () => Promise<void> {
  const stopping = new AbortController();
  const drain = createChore(
    services,
    stopping.signal,
    'Notifications were not mailed.',
    async () => {
      const due = await services.database.read((db) =>
        db
          .selectFrom('notifications')
          .selectAll()
          .where('mail_due_at', '<=', services.now())
          .limit(BATCH)
          .execute(),
      );
      if (due.length > 0 && !(await services.database.read(services.mailer.isSetUp)))
        return dropAll(services);
      for (const notification of due) {
        // SQLite never yields by itself, and thousands may be due at once.
        await breathe();
        if (!stopping.signal.aborted) await mail(notification, services);
      }
      if (due.length === BATCH) drain.request();
    },
  );

  const timer = setInterval(drain.request, MINUTE);
  const stopListening = services.inbox.onAny(drain.request);
  return () => {
    stopping.abort();
    clearInterval(timer);
    stopListening();
    return drain.settled();
  };
}

async function dropAll({ database, now }: Services): Promise<void> {
  await database.write(null, (db) =>
    db
      .updateTable('notifications')
      .set({ mail_due_at: null })
      .where('mail_due_at', '<=', now())
      .execute(),
  );
}

async function mail(notification: Notification, services: Services): Promise<void> {
  const { database, mailer, now } = services;
  const { id, user_id, company_id, mail_due_at } = notification;
  const recipient = await database.write(null, async (db) => {
    const user = await db
      .selectFrom('users')
      .selectAll()
      .where('id', '=', user_id)
      .executeTakeFirst();
    const company = await accessTo(db, user_id, company_id, now());
    const isWanted =
      user?.wants_mail &&
      user.is_email_verified &&
      notification.status !== 'READ' &&
      company &&
      (company.role === 'ADMIN' || !notification.needs_admin) &&
      now() - notification.created_at < GIVE_UP_AFTER &&
      (await mailer.isSetUp(db));
    // Moving the time on claims it: another server skips it, and a crash only delays it.
    const { numUpdatedRows } = await db
      .updateTable('notifications')
      .set({ mail_due_at: isWanted ? now() + RETRY_AFTER : null })
      .where('id', '=', id)
      .where('mail_due_at', '=', mail_due_at)
      .executeTakeFirstOrThrow();
    return isWanted && numUpdatedRows > 0n && user.email
      ? { email: user.email, company: company.name }
      : undefined;
  });
  if (!recipient) return;
  const { isSent } = await mailer.send(
    recipient.email,
    letterOf(notification, recipient.company, services),
  );
  if (!isSent) return;
  await database.write(null, (db) =>
    db.updateTable('notifications').set({ mail_due_at: null }).where('id', '=', id).execute(),
  );
}

function letterOf(
  { message, detail, user_id }: Notification,
  company: string,
  services: Services,
): Letter {
  const baseUrl = services.baseUrl();
  return {
    subject: `${company}: ${message}`,
    paragraphs: [message, detail].filter(Boolean),
    footnote: 'Choose what you are told under Settings, Notifications.',
    ...(baseUrl !== null && {
      button: { label: 'Open your inbox', url: `${baseUrl}/dashboard?inbox=popup` },
      unsubscribeUrl: `${baseUrl}/unsubscribe/success#token=${services.vault.seal(user_id, UNSUBSCRIBE)}`,
    }),
  };
}
