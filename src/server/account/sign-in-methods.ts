import {
  changePassword,
  createApiToken,
  disableMfa,
  finishMfaSetup,
  renewRecoveryCodes,
  startMfaSetup,
} from '../../shared/contract/account.ts';
import { AppError } from '../app-error.ts';
import { auditAccount } from '../audit/record.ts';
import { updateUser, userById } from '../auth/accounts.ts';
import { answerChallenge, mailCode, newTotp } from '../auth/mfa.ts';
import { changeToken, expireTokens, issueToken, requireToken } from '../auth/one-time-tokens.ts';
import { hashNewPassword, isPassword } from '../auth/passwords.ts';
import { replaceRecoveryCodes } from '../auth/recovery-codes.ts';
import { openSession } from '../auth/sessions.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle, type UserContext } from '../http/handle.ts';
import { requireSent } from '../mail/mailer.ts';

const password = handle(changePassword, async (input, context) => {
  const { user, sessionId } = context;
  const passwordHash = await hashNewPassword(input.password);
  return afterPassword(input, context, async (tx) => {
    await updateUser(tx, user.id, { password_hash: passwordHash });
    await expireTokens(tx, user.id, ['reset', 'mfa', 'mfa_setup']);
    if (input.endOtherSessions) {
      await tx.server
        .deleteFrom('sessions')
        .where('user_id', '=', user.id)
        .where('kind', '=', 'session')
        .where('id', '<>', sessionId)
        .execute();
      tx.notified.add(user.id);
    }
    await auditAccount(tx, user, 'user.password_changed', 'Changed their password.');
    return { success: true } as const;
  });
});

const startMfa = handle(startMfaSetup, async (input, context) => {
  const { user, services } = context;
  const totp = input.method === 'totp' ? newTotp(user.email ?? '') : undefined;
  const challenge = await afterPassword(input, context, async (tx) => {
    const token = await issueToken(tx, user.id, 'mfa_setup');
    const { id } = await requireToken(tx, token, 'mfa_setup');
    if (totp) await changeToken(tx, id, { totp_secret: services.vault.seal(totp.secret, user.id) });
    return token;
  });
  if (!totp) requireSent(await mailCode(challenge, services));
  return { challenge, method: input.method, totp };
});

const finishMfa = handle(finishMfaSetup, (answer, { services, user }) =>
  answerChallenge(answer, 'mfa_setup', services, async (tx, owner, { totp_secret }) => {
    if (owner.id !== user.id)
      throw new AppError('FORBIDDEN', 'This set-up belongs to another account.');
    await updateUser(tx, user.id, {
      mfa_method: totp_secret === null ? 'email' : 'totp',
      totp_secret,
    });
    await expireTokens(tx, user.id, ['mfa']);
    const how = totp_secret === null ? 'emailed codes' : 'an authenticator app';
    await auditAccount(tx, user, 'user.mfa_enabled', `Turned MFA on, with ${how}.`);
    return { recoveryCodes: await replaceRecoveryCodes(tx, user.id) };
  }),
);

const stopMfa = handle(disableMfa, (input, context) =>
  afterPassword(input, context, async (tx) => {
    await updateUser(tx, context.user.id, { mfa_method: null, totp_secret: null });
    await auditAccount(tx, context.user, 'user.mfa_disabled', 'Turned MFA off.');
    return { success: true } as const;
  }),
);

const recovery = handle(renewRecoveryCodes, (input, context) =>
  afterPassword(input, context, async (tx) => {
    await auditAccount(
      tx,
      context.user,
      'user.recovery_codes_renewed',
      'Replaced their recovery codes.',
    );
    return { recoveryCodes: await replaceRecoveryCodes(tx, context.user.id) };
  }),
);

const apiToken = handle(createApiToken, (input, context) =>
  afterPassword(input, context, async (tx) => {
    await auditAccount(tx, context.user, 'api_token.created', `Made the API token ${input.name}.`);
    return {
      apiToken: await openSession(tx, context.user.id, { kind: 'api_token', name: input.name }),
    };
  }),
);

export const signInMethodHandlers = [password, startMfa, finishMfa, stopMfa, recovery, apiToken];

/** A session that was left open must not be enough to take the account over. */
async function afterPassword<Result>(
  { currentPassword }: { currentPassword: string },
  { user, services }: UserContext,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const refuse = (): AppError =>
    new AppError('WRONG_CREDENTIALS', 'This is not your current password.', {
      field: 'currentPassword',
    });
  if (!(await isPassword(currentPassword, user.password_hash))) throw refuse();
  return transact(services, null, async (tx) => {
    // Or a request that was under way during a reset could leave a new API token behind.
    if ((await userById(tx.server, user.id)).password_hash !== user.password_hash) throw refuse();
    return work(tx);
  });
}
