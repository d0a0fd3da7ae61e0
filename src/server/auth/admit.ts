import type { logIn } from '../../shared/contract/auth.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import type { PublicContext } from '../http/handle.ts';
import type { User } from './accounts.ts';
import { signIn } from './member.ts';
import { mailCode } from './mfa.ts';
import { issueToken } from './one-time-tokens.ts';

/** Signs in someone who has passed the first step, or asks for their MFA code. */
export async function admit(
  find: (tx: Transaction) => Promise<User>,
  context: PublicContext,
): Promise<RouteOutput<typeof logIn>> {
  const { services } = context;
  const outcome = await transact(services, null, async (tx) => {
    const user = await find(tx);
    if (user.mfa_method === null) return signIn(tx, user, context);
    return { challenge: await issueToken(tx, user.id, 'mfa'), method: user.mfa_method };
  });
  if ('member' in outcome) return outcome;
  const mail = outcome.method === 'email' ? await mailCode(outcome.challenge, services) : undefined;
  return { mfa: { ...outcome, mail } };
}
