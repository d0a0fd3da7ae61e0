import { setTimeout as sleep } from 'node:timers/promises';
import {
  cancelSignInAttempt,
  getGwsAuthUrl,
  getGwsReconnectUrl,
  getMs365AuthUrl,
  getMs365ReconnectUrl,
  getSignInAttempt,
  getSlackAuthUrl,
  getSlackReconnectUrl,
} from '../../shared/contract/oauth.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import type { Services } from '../services.ts';
import { accountView } from '../sources/account-view.ts';
import { attemptErrorColumn, beginSignIn, spendAttempt } from './sign-in.ts';

const LOOK_EVERY_MS = 250;

const BEGINNINGS = [
  ['MS365', getMs365AuthUrl],
  ['MS365', getMs365ReconnectUrl],
  ['GWS', getGwsAuthUrl],
  ['GWS', getGwsReconnectUrl],
  ['SLACK', getSlackAuthUrl],
  ['SLACK', getSlackReconnectUrl],
] as const;

const begin = BEGINNINGS.map(([platform, route]) =>
  handle(route, async (input, context) => ({ data: await beginSignIn(platform, input, context) })),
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
  if (!row?.source_id) return { status: row ? 'finishing' : 'waiting' };
  return { status: 'connected', account: await accountView(db, row.source_id, services) };
}

// The redirect may come to another server, so the database is watched rather than a signal.
const watch = handle(getSignInAttempt, async (input, { tenant, services, signal }) => {
  const until = performance.now() + input.waitSeconds * 1000;
  for (;;) {
    const outcome = await tenant.read((db) => outcomeOf(db, input.attemptId, services));
    const hasEnded = outcome.status === 'connected' || outcome.status === 'failed';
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
