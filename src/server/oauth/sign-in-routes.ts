import { setTimeout as sleep } from 'node:timers/promises';
import { SIGN_IN_PLATFORMS } from '../../shared/contract/oauth.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import {
  AUTH_URL_ROUTES,
  cancelSignInAttempt,
  getSignInAttempt,
} from '../../shared/contract/sign-in.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import type { Services } from '../services.ts';
import { accountView } from '../sources/account-view.ts';
import { attemptErrorColumn, beginSignIn, spendAttempt } from './sign-in.ts';

const LOOK_EVERY_MS = 250;

const begin = SIGN_IN_PLATFORMS.flatMap((platform) =>
  AUTH_URL_ROUTES[platform].map((route) =>
    handle(route, async (input, context) => ({
      data: await beginSignIn(platform, input, context),
    })),
  ),
);

async function outcomeOf(
  db: CompanyDb,
  id: string,
  services: Services,
): Promise<RouteOutput<typeof getSignInAttempt>> {
  const row = await db
    .selectFrom('sign_in_attempts')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (row?.error) return { status: 'failed', error: attemptErrorColumn.read(row.error) };
  if (row?.pending) return { status: 'choosing' };
  if (!row?.source_id) return { status: row ? 'finishing' : 'waiting' };
  return { status: 'connected', account: await accountView(db, row.source_id, services) };
}

// The redirect may come to another server, so the database is watched rather than a signal.
const watch = handle(getSignInAttempt, async (input, { tenant, services, signal }) => {
  const until = performance.now() + input.waitSeconds * 1000;
  for (;;) {
    const outcome = await tenant.read((db) => outcomeOf(db, input.attemptId, services));
    const hasEnded = outcome.status !== 'waiting' && outcome.status !== 'finishing';
    if (hasEnded || performance.now() >= until) return outcome;
    await sleep(LOOK_EVERY_MS, undefined, { signal });
  }
});

const cancel = handle(cancelSignInAttempt, async ({ attemptId }, { tenant, services, audit }) => {
  const error = { code: 'CANCELLED', message: 'The sign-in was cancelled.' };
  await tenant.write(async (db, tx) => {
    if (!(await spendAttempt(db, attemptId, error, tx.now))) return;
    await audit(tx, 'sign_in.cancelled', 'Gave up connecting an account.');
  });
  services.loopbacks.close(attemptId);
  return { success: true } as const;
});

export const signInHandlers = [...begin, watch, cancel];
