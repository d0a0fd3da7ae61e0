import manifest from '../../../package.json' with { type: 'json' };
import {
  getMember,
  getServerInfo,
  getSession,
  logIn,
  logOut,
  resendMfaCode,
  verifyMfa,
} from '../../shared/contract/auth.ts';
import { AppError } from '../app-error.ts';
import { handle } from '../http/handle.ts';
import { requireSent } from '../mail/mailer.ts';
import { hasAccounts, userByEmail, userById } from './accounts.ts';
import { admit } from './admit.ts';
import { memberView, signIn } from './member.ts';
import { answerChallenge, mailCode } from './mfa.ts';
import { isPassword } from './passwords.ts';
import { findSession } from './sessions.ts';

const serverInfo = handle(getServerInfo, (_input, { services, isFromColleague }) =>
  services.database.read(async (db) => {
    const isClaimed = await hasAccounts(db);
    const isForEmployeesOnly = !services.isShared && services.colleagues.url() !== null;
    return {
      version: manifest.version,
      hasAccounts: isClaimed,
      needsSetupCode: !isClaimed && services.setupCode !== null,
      allowsGuests: services.allowsGuests && !isFromColleague,
      allowsSignUp: services.allowsSignUp && !isFromColleague,
      ssoName: services.sso?.name ?? null,
      sendsMail: await services.mailer.isSetUp(db),
      isShared: services.isShared || isForEmployeesOnly,
      isForEmployeesOnly,
      extensionUrl: services.links.extensionUrl ?? null,
    };
  }),
);

const enter = handle(logIn, async ({ email, password }, context) => {
  const { services } = context;
  const refuse = (): AppError => {
    services.log.warn({ email }, 'A sign-in failed.');
    return new AppError('WRONG_CREDENTIALS', 'The email or password is not correct.');
  };
  const known = await services.database.read((db) => userByEmail(db, email));
  if (!(await isPassword(password, known?.password_hash ?? null)) || !known) throw refuse();
  return admit(async (tx) => {
    // Hashing takes long enough for a reset to have happened meanwhile.
    const user = await userById(tx.server, known.id);
    if (user.password_hash !== known.password_hash) throw refuse();
    return user;
  }, context);
});

const secondStep = handle(verifyMfa, (answer, context) =>
  answerChallenge(answer, 'mfa', context.services, (tx, user) => signIn(tx, user, context)),
);

const resendCode = handle(resendMfaCode, async ({ challenge }, { services }) => {
  requireSent(await mailCode(challenge, services));
  return { success: true } as const;
});

const leave = handle(logOut, async (_input, { services, sessionId, user }) => {
  await services.database.write(null, (db) =>
    db.deleteFrom('sessions').where('id', '=', sessionId).execute(),
  );
  services.announce([user.id]);
  return { success: true } as const;
});

const member = handle(getMember, (_input, { services, user }) =>
  services.database.read((db) => memberView(db, user, services)),
);

const session = handle(getSession, async (_input, { services, presentedToken }) => {
  const found = presentedToken ? await findSession(presentedToken, services) : undefined;
  return {
    member: found
      ? await services.database.read((db) => memberView(db, found.user, services))
      : null,
  };
});

export const authHandlers = [serverInfo, enter, secondStep, resendCode, leave, member, session];
