import {
  getGuideKeys,
  listSessions,
  revokeSession,
  setGuideKey,
  updateProfile,
} from '../../shared/contract/account.ts';
import { AppError } from '../app-error.ts';
import { auditAccount } from '../audit/record.ts';
import { guideKeysColumn, updateUser } from '../auth/accounts.ts';
import { memberView } from '../auth/member.ts';
import { hasEnded } from '../auth/sessions.ts';
import { transact } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { setGuide } from './guide-keys.ts';

const profile = handle(updateProfile, ({ firstName, lastName, jobTitle }, { services, user }) =>
  transact(services, null, async (tx) => {
    const changes = { first_name: firstName, last_name: lastName, job_title: jobTitle };
    return memberView(tx.server, await updateUser(tx, user.id, changes), services);
  }),
);

const guides = handle(getGuideKeys, async (_input, { user }) => ({
  data: guideKeysColumn.read(user.guide_keys),
}));

const guide = handle(setGuideKey, async ({ key, isSeen }, { services, user }) => ({
  data: await transact(services, null, (tx) => setGuide(tx, user.id, key, isSeen)),
}));

const sessions = handle(listSessions, async (_input, { services, user, sessionId }) => {
  const rows = await services.database.read((db) =>
    db
      .selectFrom('sessions')
      .selectAll()
      .where('user_id', '=', user.id)
      .orderBy('created_at', 'desc')
      .execute(),
  );
  return {
    data: rows
      .filter((row) => !hasEnded(row, services.now()))
      .map((row) => ({
        id: row.id,
        kind: row.kind,
        name: row.name || 'Unnamed',
        createdAt: isoTime(row.created_at),
        lastUsedAt: isoTime(row.last_used_at),
        isCurrent: row.id === sessionId,
      })),
  };
});

const revoke = handle(revokeSession, ({ id }, { services, user }) =>
  transact(services, null, async (tx) => {
    const { kind, name } = await tx.server
      .deleteFrom('sessions')
      .where('id', '=', id)
      .where('user_id', '=', user.id)
      .returning(['kind', 'name'])
      .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'This session has already ended.'));
    const what = kind === 'session' ? `the session on ${name}` : `the API token ${name}`;
    await auditAccount(tx, user, `${kind}.revoked`, `Revoked ${what}.`);
    tx.notified.add(user.id);
    return { success: true } as const;
  }),
);

export const accountHandlers = [profile, guides, guide, sessions, revoke];
