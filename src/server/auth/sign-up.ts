import { WELCOME_KEY } from '../../shared/contract/account.ts';
import {
  register,
  resendVerification,
  saveAboutYou,
  verifyEmail,
} from '../../shared/contract/auth.ts';
import type { Delivery } from '../../shared/contract/fields.ts';
import { setGuide } from '../account/guide-keys.ts';
import { AppError } from '../app-error.ts';
import { auditAccount } from '../audit/record.ts';
import { accessTo } from '../companies/access.ts';
import { createCompany, renameCompany } from '../companies/create.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { verificationMail } from '../mail/letters.ts';
import { requireSent } from '../mail/mailer.ts';
import { redeemSignupCode } from '../operator/signup-codes.ts';
import { deliverProviderInvites } from '../providers/invites.ts';
import type { Services } from '../services.ts';
import { createUser, guideKeysColumn, hasAccounts, updateUser, type User } from './accounts.ts';
import { memberView, signIn } from './member.ts';
import { issueToken, spendToken } from './one-time-tokens.ts';
import { hashNewPassword } from './passwords.ts';
import { markEmailProven } from './proven-email.ts';
import { replaceRecoveryCodes } from './recovery-codes.ts';
import { isSameSecret } from './secrets.ts';
import { replaceSessionToken } from './sessions.ts';

const signUp = handle(register, async (input, context) => {
  const { services } = context;
  const passwordHash = await hashNewPassword(input.password);
  const { user, ...signedUp } = await transact(services, null, async (tx) => {
    if (!(await hasAccounts(tx.server))) requireSetupCode(input.setupCode, services.setupCode);
    else if (!services.allowsSignUp && input.appSumoCode === undefined)
      await requireExpected(tx, input.email);
    const sendsMail = await services.mailer.isSetUp(tx.server);
    const { companyName: name, appSumoCode } = input;
    const bought = appSumoCode === undefined ? {} : await redeemSignupCode(tx, appSumoCode, name);
    const company = await createCompany(tx, { name, ...bought });
    const created = await createUser(
      tx,
      {
        email: input.email,
        password_hash: passwordHash,
        first_name: input.firstName,
        last_name: input.lastName,
        job_title: input.jobTitle ?? '',
        is_email_verified: sendsMail ? 0 : 1,
        guide_keys: guideKeysColumn.write([]),
      },
      { companyId: company.id, role: 'ADMIN' },
    );
    await auditAccount(tx, created, 'company.created', `Registered ${name}.`);
    await deliverProviderInvites(tx, created);
    const recoveryCodes = sendsMail ? undefined : await replaceRecoveryCodes(tx, created.id);
    return { user: created, recoveryCodes, ...(await signIn(tx, created, context)) };
  });
  if (user.is_email_verified) return signedUp;
  return { ...signedUp, verificationMail: await mailVerification(user, services) };
});

const verify = handle(verifyEmail, ({ token }, { services }) =>
  transact(services, null, async (tx) => {
    const user = await updateUser(tx, await spendToken(tx, token, 'verify_email'), {
      is_email_verified: 1,
    });
    await markEmailProven(tx, user.id);
    await auditAccount(tx, user, 'user.email_verified', 'Verified their email.');
    return { success: true } as const;
  }),
);

const resend = handle(resendVerification, async (_input, { services, user }) => {
  if (user.is_email_verified) throw new AppError('CONFLICT', 'Your email is already verified.');
  requireSent(await mailVerification(user, services));
  return { success: true } as const;
});

const aboutYou = handle(saveAboutYou, (input, { services, user, sessionId }) =>
  transact(services, null, async (tx) => {
    if (input.userId !== user.id)
      throw new AppError('FORBIDDEN', 'You can change only your own details.');
    const home = await accessTo(tx.server, user.id, user.home_company_id, tx.now);
    if (home && home.name !== input.companyName) {
      if (home.role !== 'ADMIN') {
        throw new AppError('FORBIDDEN', 'Only an admin can rename the company.', {
          field: 'companyName',
        });
      }
      await renameCompany(tx.server, home, input.companyName);
      await auditAccount(
        tx,
        user,
        'company.changed',
        `Renamed ${home.name} to ${input.companyName}.`,
      );
    }
    await setGuide(tx, user.id, WELCOME_KEY, true);
    const updated = await updateUser(tx, user.id, {
      first_name: input.firstName,
      last_name: input.lastName,
      job_title: input.jobTitle,
    });
    return {
      member: await memberView(tx.server, updated, services),
      token: await replaceSessionToken(tx, sessionId),
    };
  }),
);

export const signUpHandlers = [signUp, verify, resend, aboutYou];

async function mailVerification(user: User, services: Services): Promise<Delivery> {
  const token = await transact(services, null, (tx) => issueToken(tx, user.id, 'verify_email'));
  return services.mailer.send(user.email ?? '', verificationMail(token, services.baseUrl()));
}

/** A company that a provider has invited has no other way in. */
async function requireExpected({ server }: Transaction, email: string): Promise<void> {
  const invites = server.selectFrom('provider_links').select('id').where('status', '=', 'pending');
  if (await invites.where('email', '=', email).executeTakeFirst()) return;
  throw new AppError('FORBIDDEN', 'Sign-up is closed on this server.', {
    cure: "Ask your company's admin for an invite.",
  });
}

/** Others on this computer can reach the port too, and the first account is the operator. */
function requireSetupCode(given: string | undefined, expected: string | null): void {
  if (expected === null || isSameSecret(given ?? '', expected)) return;
  throw new AppError(
    'SETUP_CODE_REQUIRED',
    given ? 'This setup code is not the current one.' : 'The first account needs the setup code.',
    { cure: 'Open the address that Parapet printed when it last started.', field: 'setupCode' },
  );
}
