import type { z } from 'zod';
import { requestPasswordReset, resetPassword, unsubscribe } from '../../shared/contract/auth.ts';
import { AppError } from '../app-error.ts';
import { auditAccount } from '../audit/record.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { resetMail } from '../mail/letters.ts';
import { UNSUBSCRIBE } from '../mail/outbox.ts';
import type { Services } from '../services.ts';
import { updateUser, userByEmail } from './accounts.ts';
import { expireTokens, issueToken, spendToken } from './one-time-tokens.ts';
import { hashNewPassword } from './passwords.ts';
import { spendRecoveryCode } from './recovery-codes.ts';

const request = handle(requestPasswordReset, async ({ email }, { services }) => {
  if (!(await services.database.read(services.mailer.isSetUp)))
    return { method: 'recovery_code' } as const;
  // Not awaited: how long it takes would tell whether the account exists.
  mailResetLink(email, services).catch((error: unknown) =>
    services.log.error({ err: error }, 'A reset link was not made.'),
  );
  return { method: 'email' } as const;
});

const reset = handle(resetPassword, async (input, { services }) => {
  const passwordHash = await hashNewPassword(input.password);
  return transact(services, null, async (tx) => {
    const user = await updateUser(tx, await proveOwner(tx, input, services), {
      password_hash: passwordHash,
      // The link came to their mailbox, which is all that verifying shows.
      ...(input.token !== undefined && { is_email_verified: 1 }),
    });
    // Whoever knew the old password may have made a token with it.
    await tx.server.deleteFrom('sessions').where('user_id', '=', user.id).execute();
    await expireTokens(tx, user.id, ['reset', 'mfa', 'mfa_setup']);
    await auditAccount(tx, user, 'user.password_reset', 'Reset their password.');
    tx.notified.add(user.id);
    return { success: true } as const;
  });
});

const stopMail = handle(unsubscribe, async ({ token }, { services }) => {
  const userId = services.vault.open(token, UNSUBSCRIBE);
  if (userId === null) {
    throw new AppError('EXPIRED', 'This unsubscribe link is not valid.', {
      cure: 'Log in, and switch mail off under Settings, Notifications.',
    });
  }
  await services.database.write(null, (db) =>
    db.updateTable('users').set({ wants_mail: 0 }).where('id', '=', userId).execute(),
  );
  return { success: true } as const;
});

export const resetHandlers = [request, reset, stopMail];

async function mailResetLink(email: string, services: Services): Promise<void> {
  const token = await transact(services, null, async (tx) => {
    const user = await userByEmail(tx.server, email);
    return user && issueToken(tx, user.id, 'reset');
  });
  if (token) await services.mailer.send(email, resetMail(token, services.baseUrl()));
}

async function proveOwner(
  tx: Transaction,
  { token, email, recoveryCode }: z.output<typeof resetPassword.input>,
  { mailer }: Services,
): Promise<string> {
  if (token !== undefined) return spendToken(tx, token, 'reset');
  if (email === undefined || recoveryCode === undefined) {
    throw new AppError('INVALID_INPUT', 'Give a reset token, or an email and a recovery code.');
  }
  const user = await userByEmail(tx.server, email);
  if (user && (await spendRecoveryCode(tx, user.id, recoveryCode))) {
    if (user.mfa_method === null || !(await mailer.isSetUp(tx.server))) return user.id;
    // The codes also answer MFA, so a copy of them alone would be both factors.
    throw new AppError('FORBIDDEN', 'With MFA on, a recovery code cannot reset the password.', {
      cure: 'Get a link by mail. This code was not spent, and still works when you log in.',
      field: 'recoveryCode',
    });
  }
  throw new AppError(
    'WRONG_CREDENTIALS',
    'This recovery code is not correct, or was already used.',
    {
      cure: "Try another, or ask this server's operator to run parapet admin reset-password.",
      field: 'recoveryCode',
    },
  );
}
