import { DAY, HOUR } from '../../shared/domain/time.ts';
import type { ServerTables } from '../db/server-schema.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';
import type { Core } from '../services.ts';
import type { User } from './accounts.ts';
import { digest, newToken } from './secrets.ts';

export const SESSION_LIFETIME = 30 * DAY;
const IDLE_LIMIT = 14 * DAY;

export interface Session {
  sessionId: string;
  user: User;
}

type SessionRow = ServerTables['sessions'];

/** Returns the token; only its hash is kept. An API token has no time limit. */
export async function openSession(
  { server, now }: Transaction,
  userId: string,
  { kind, name }: Pick<SessionRow, 'kind' | 'name'>,
): Promise<string> {
  const token = newSessionToken();
  await server
    .deleteFrom('sessions')
    .where('user_id', '=', userId)
    .where('kind', '=', 'session')
    .where('created_at', '<', now - SESSION_LIFETIME)
    .execute();
  await server
    .insertInto('sessions')
    .values({
      id: newId(),
      user_id: userId,
      kind,
      name,
      token_hash: digest(token),
      created_at: now,
      last_used_at: now,
    })
    .execute();
  return token;
}

/** The session keeps its age. An API token is left as it is, and earns no session. */
export async function replaceSessionToken(
  { server }: Transaction,
  sessionId: string,
): Promise<string | undefined> {
  const token = newSessionToken();
  const { numUpdatedRows } = await server
    .updateTable('sessions')
    .set({ token_hash: digest(token) })
    .where('id', '=', sessionId)
    .where('kind', '=', 'session')
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n ? token : undefined;
}

function newSessionToken(): string {
  return `parapet_${newToken()}`;
}

export function hasEnded(
  session: Pick<SessionRow, 'kind' | 'created_at' | 'last_used_at'>,
  now: number,
): boolean {
  if (session.kind === 'api_token') return false;
  return now - session.created_at > SESSION_LIFETIME || now - session.last_used_at > IDLE_LIMIT;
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
  if (hasEnded({ kind, created_at: openedAt, last_used_at }, now)) return undefined;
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
