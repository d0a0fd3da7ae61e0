import { hash, randomBytes } from 'node:crypto';
import { DAY, HOUR } from '../../shared/domain/time.ts';
import type { ServerDb } from '../db/database.ts';
import type { ServerTables } from '../db/schema.ts';
import { newId } from '../ids.ts';
import type { Core } from '../services.ts';

export const SESSION_LIFETIME = 30 * DAY;
const IDLE_LIMIT = 14 * DAY;

export type User = ServerTables['users'];

export interface Session {
  sessionId: string;
  user: User;
}

function digest(token: string): string {
  return hash('sha256', token);
}

/** Returns the token; only its hash is kept. An API token has no time limit. */
export async function openSession(
  db: ServerDb,
  userId: string,
  kind: ServerTables['sessions']['kind'],
  now: number,
): Promise<string> {
  const token = `parapet_${randomBytes(32).toString('base64url')}`;
  await db
    .deleteFrom('sessions')
    .where('user_id', '=', userId)
    .where('kind', '=', 'session')
    .where('created_at', '<', now - SESSION_LIFETIME)
    .execute();
  await db
    .insertInto('sessions')
    .values({
      id: newId(),
      user_id: userId,
      kind,
      token_hash: digest(token),
      created_at: now,
      last_used_at: now,
    })
    .execute();
  return token;
}

export async function findSession(token: string, core: Core): Promise<Session | undefined> {
  const row = await core.database.read((db) =>
    db
      .selectFrom('sessions')
      .innerJoin('users', 'users.id', 'sessions.user_id')
      .selectAll('users')
      .select([
        'sessions.id as sessionId',
        'kind',
        'sessions.created_at as openedAt',
        'last_used_at',
      ])
      .where('token_hash', '=', digest(token))
      .executeTakeFirst(),
  );
  if (!row) return undefined;
  const { sessionId, kind, openedAt, last_used_at, ...user } = row;
  const now = core.now();
  const hasEnded = now - openedAt > SESSION_LIFETIME || now - last_used_at > IDLE_LIMIT;
  if (kind === 'session' && hasEnded) return undefined;
  if (now - last_used_at > HOUR) noteUse(sessionId, core);
  return { sessionId, user };
}

/** Not awaited: a read must not wait for the write lock. */
function noteUse(sessionId: string, { database, now, log }: Core): void {
  database
    .write(null, (db) =>
      db.updateTable('sessions').set({ last_used_at: now() }).where('id', '=', sessionId).execute(),
    )
    .catch((error: unknown) => log.warn({ err: error }, "A session's last use was not stored."));
}
