import { hash } from 'node:crypto';
import { callbackify } from 'node:util';
import type { FastifyRateLimitStore, FastifyRateLimitStoreCtor } from '@fastify/rate-limit';
import { NO_LOCK } from '../db/database.ts';
import type { Core } from '../services.ts';

type Usage = { current: number; ttl: number };

/** Counts attempts in the database, so that a limit holds however many servers share them. */
export function sharedRateLimitStore({ database, now }: Core): FastifyRateLimitStoreCtor {
  async function count(key: string, window: number): Promise<Usage> {
    const id = hash('sha256', `${window} ${key}`);
    const at = now();
    await database.write(NO_LOCK, (db) =>
      db.deleteFrom('rate_limits').where('resets_at', '<=', at).execute(),
    );
    const { attempts, resets_at } = await database.write(NO_LOCK, (db) =>
      db
        .insertInto('rate_limits')
        .values({ id, attempts: 1, resets_at: at + window })
        .onConflict((conflict) =>
          conflict
            .column('id')
            .doUpdateSet((eb) => ({ attempts: eb('rate_limits.attempts', '+', 1) })),
        )
        .returningAll()
        .executeTakeFirstOrThrow(),
    );
    return { current: attempts, ttl: resets_at - at };
  }

  return class implements FastifyRateLimitStore {
    incr(key: string, done: (error: Error | null, usage?: Usage) => void, window = 0): void {
      callbackify(count)(key, window, done);
    }

    child(): FastifyRateLimitStore {
      return this;
    }
  };
}
