import { randomInt } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import type { Delivery } from '../../shared/contract/fields.ts';
import { MINUTE } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { mfaCodeMail } from '../mail/letters.ts';
import type { Services } from '../services.ts';
import { updateUser, userById, type User } from './accounts.ts';
import { changeToken, requireToken, type OneTimeToken } from './one-time-tokens.ts';
import { spendRecoveryCode } from './recovery-codes.ts';
import { digest } from './secrets.ts';

/** Counted across challenges, so that logging in again buys no more guesses. */
const MOST_FAILURES = 10;
const FAILURES_COUNT_FOR = 30 * MINUTE;

type ChallengePurpose = 'mfa' | 'mfa_setup';

export function newTotp(email: string): { secret: string; uri: string } {
  const totp = new TOTP({ issuer: 'Parapet', label: email, secret: new Secret({ size: 20 }) });
  return { secret: totp.secret.base32, uri: totp.toString() };
}

/** Mails a new code for a challenge, in place of any earlier one. */
export async function mailCode(challenge: string, services: Services): Promise<Delivery> {
  const code = randomInt(1_000_000).toString().padStart(6, '0');
  const user = await transact(services, null, async (tx) => {
    const row = await requireToken(tx, challenge, 'mfa', 'mfa_setup');
    const owner = await userById(tx.server, row.user_id);
    // Else whoever reads the mailbox could step around an authenticator.
    if (row.purpose === 'mfa' ? owner.mfa_method !== 'email' : row.totp_secret !== null) {
      throw new AppError('CONFLICT', 'This account takes its codes from an authenticator app.');
    }
    await changeToken(tx, row.id, { code_hash: codeDigest(challenge, code) });
    return owner;
  });
  return services.mailer.send(user.email ?? '', mfaCodeMail(code));
}

/** Runs `onward` in the transaction that spends the challenge. A wrong code is counted, then thrown. */
export async function answerChallenge<Result>(
  answer: { challenge: string; code: string },
  purpose: ChallengePurpose,
  services: Services,
  onward: (tx: Transaction, user: User, challenge: OneTimeToken) => Promise<Result>,
): Promise<Result> {
  const outcome = await transact(services, null, async (tx) => {
    const row = await requireToken(tx, answer.challenge, purpose);
    const user = await userById(tx.server, row.user_id);
    await requireGuessesLeft(tx, user);
    if (!(await spendCode(tx, user, row, answer, services))) {
      await changeToken(tx, row.id, { failures: row.failures + 1 });
      services.log.warn({ user: user.id }, 'An MFA code was wrong.');
      return undefined;
    }
    await changeToken(tx, row.id, { used_at: tx.now });
    return { result: await onward(tx, user, row) };
  });
  if (outcome) return outcome.result;
  throw new AppError('WRONG_CREDENTIALS', 'This code is not correct, or was already used.', {
    cure: 'Enter the newest code.',
    field: 'code',
  });
}

/** Six digits alone could be found from their hash; with the challenge they cannot. */
function codeDigest(challenge: string, code: string): string {
  return digest(`${challenge} ${code}`);
}

async function requireGuessesLeft({ server, now }: Transaction, user: User): Promise<void> {
  const recent = await server
    .selectFrom('one_time_tokens')
    .select('failures')
    .where('user_id', '=', user.id)
    .where('created_at', '>', now - FAILURES_COUNT_FOR)
    .execute();
  if (recent.reduce((sum, { failures }) => sum + failures, 0) < MOST_FAILURES) return;
  throw new AppError('RATE_LIMITED', 'There have been too many wrong codes.', {
    cure: `Wait ${FAILURES_COUNT_FOR / MINUTE} minutes, then log in again.`,
  });
}

async function spendCode(
  tx: Transaction,
  user: User,
  row: OneTimeToken,
  { challenge, code }: { challenge: string; code: string },
  { vault }: Services,
): Promise<boolean> {
  const digits = code.replace(/[\s-]/g, '');
  if (!/^\d{6}$/.test(digits)) return row.purpose === 'mfa' && spendRecoveryCode(tx, user.id, code);
  const sealed = row.purpose === 'mfa' ? user.totp_secret : row.totp_secret;
  if (sealed === null) return row.code_hash === codeDigest(challenge, digits);
  const secret = vault.open(sealed, user.id);
  if (secret === null) {
    throw new AppError('CONFLICT', "This server has lost the key to your authenticator's secret.", {
      cure: 'Enter a recovery code, then set up MFA again.',
    });
  }
  const totp = new TOTP({ secret });
  const drift = totp.validate({ token: digits, timestamp: tx.now, window: 1 });
  const step = drift === null ? 0 : totp.counter({ timestamp: tx.now }) + drift;
  if (step <= (row.purpose === 'mfa' ? user.totp_last_step : 0)) return false;
  await updateUser(tx, user.id, { totp_last_step: step });
  return true;
}
