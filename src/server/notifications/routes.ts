import {
  getNotificationPreferences,
  markNotifications,
  pollNotifications,
  setNotificationPreferences,
  type Notification,
} from '../../shared/contract/notifications.ts';
import { AppError } from '../app-error.ts';
import { mutedTypesColumn, updateUser } from '../auth/accounts.ts';
import { allAccess } from '../companies/access.ts';
import type { ServerDb } from '../db/database.ts';
import { transact } from '../db/transaction.ts';
import { handle, type UserContext } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { dataColumn } from './notify.ts';

/** Under the 30 seconds after which proxies commonly give up. */
const LONGEST_WAIT_MS = 25_000;
const NEWEST_SHOWN = 200;

interface Inbox {
  data: Notification[];
  readCount: number;
  pushedCount: number;
  newCount: number;
}

const poll = handle(pollNotifications, async (known, context) => {
  const { services, user, signal } = context;
  const woken = Promise.withResolvers<boolean>();
  // Listening starts before the first look, so that nothing can slip in between.
  const stopListening = services.inbox.on(user.id, () => woken.resolve(true));
  const timer = setTimeout(() => woken.resolve(false), LONGEST_WAIT_MS);
  signal.addEventListener('abort', () => woken.resolve(false));
  try {
    const inbox = await services.database.read((db) => readInbox(db, context));
    const counts = ['readCount', 'pushedCount', 'newCount'] as const;
    if (counts.some((count) => inbox[count] !== known[count]))
      return { hasChanged: true, ...inbox };
    if (!(await woken.promise)) return { hasChanged: false, ...inbox };
    return {
      hasChanged: true,
      ...(await services.database.read((db) => readInboxAgain(db, context))),
    };
  } finally {
    clearTimeout(timer);
    stopListening();
  }
});

const mark = handle(markNotifications, (input, { services, user }) =>
  transact(services, null, async (tx) => {
    const ids = [input.notificationId ?? [], input.notificationIds ?? []].flat();
    const isRead = input.read === true || input.allRead === true;
    if ((ids.length === 0 && !input.allRead) || (!isRead && !input.pushed)) {
      throw new AppError(
        'INVALID_INPUT',
        'Give notificationId with pushed or read, or give allRead.',
      );
    }
    const own = tx.server
      .updateTable('notifications')
      .set({ status: isRead ? 'READ' : 'PUSHED' })
      .where('user_id', '=', user.id)
      .where('status', 'in', isRead ? ['NEW', 'PUSHED'] : ['NEW']);
    const { numUpdatedRows } = await (
      input.allRead ? own : own.where('id', 'in', ids)
    ).executeTakeFirstOrThrow();
    if (numUpdatedRows > 0n) tx.notified.add(user.id);
    return { success: true } as const;
  }),
);

const preferences = handle(getNotificationPreferences, async (_input, { user }) => ({
  byMail: user.wants_mail === 1,
  mutedTypes: mutedTypesColumn.read(user.muted_types),
}));

const choose = handle(setNotificationPreferences, async (input, { services, user }) => {
  await transact(services, null, (tx) =>
    updateUser(tx, user.id, {
      wants_mail: input.byMail ? 1 : 0,
      muted_types: mutedTypesColumn.write(input.mutedTypes),
    }),
  );
  return input;
});

export const notificationHandlers = [poll, mark, preferences, choose];

/** The session or a company may have been lost during the wait. */
async function readInboxAgain(db: ServerDb, context: UserContext): Promise<Inbox> {
  await db
    .selectFrom('sessions')
    .select('id')
    .where('id', '=', context.sessionId)
    .executeTakeFirstOrThrow(
      () => new AppError('UNAUTHENTICATED', 'Your session has ended. Please log in again.'),
    );
  return readInbox(db, context);
}

async function readInbox(db: ServerDb, { user, services }: UserContext): Promise<Inbox> {
  const companies = await allAccess(db, user.id, services.now());
  const administered = [...companies.values()]
    .filter(({ role }) => role === 'ADMIN')
    .map(({ id }) => id);
  // The empty id keeps both lists valid SQL.
  const visible = db
    .selectFrom('notifications')
    .where('user_id', '=', user.id)
    .where('company_id', 'in', ['', ...companies.keys()])
    .where((eb) =>
      eb.or([eb('needs_admin', '=', 0), eb('company_id', 'in', ['', ...administered])]),
    );
  const rows = await visible
    .selectAll()
    .orderBy('created_at', 'desc')
    .orderBy('id')
    .limit(NEWEST_SHOWN)
    .execute();
  const counts =
    rows.length < NEWEST_SHOWN
      ? rows.map(({ status }) => ({ status, count: 1 }))
      : await visible
          .select((eb) => ['status', eb.fn.countAll<number>().as('count')])
          .groupBy('status')
          .execute();
  const countOf = (status: Notification['status']): number =>
    counts.reduce((sum, row) => sum + (row.status === status ? row.count : 0), 0);
  return {
    readCount: countOf('READ'),
    pushedCount: countOf('PUSHED'),
    newCount: countOf('NEW'),
    data: rows.map((row) => ({
      id: row.id,
      status: row.status,
      created_at: isoTime(row.created_at),
      notification_type: row.type,
      company: { id: row.company_id, name: companies.get(row.company_id)?.name ?? '' },
      notification: {
        message: row.message,
        detailed_value: {
          slide_message: row.message,
          modal_message: `${row.message} ${row.detail}`.trim(),
        },
      },
      data: dataColumn.read(row.data),
    })),
  };
}
