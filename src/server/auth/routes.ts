import { hash, timingSafeEqual } from 'node:crypto';
import manifest from '../../../package.json' with { type: 'json' };
import { getMember, getServerInfo, logIn, logOut, register } from '../../shared/contract/auth.ts';
import { AppError } from '../app-error.ts';
import { handle } from '../http/handle.ts';
import { createCompanyWithAdmin, hasAccounts } from './accounts.ts';
import { memberView, signIn } from './member.ts';
import { hashPassword, isPassword, requireUncommon } from './passwords.ts';

const serverInfo = handle(getServerInfo, async (_input, { services }) => {
  const isClaimed = await services.database.read(hasAccounts);
  return {
    version: manifest.version,
    hasAccounts: isClaimed,
    needsSetupCode: !isClaimed && services.setupCode !== null,
    allowsGuests: services.allowsGuests,
  };
});

const signUp = handle(register, async (input, { services }) => {
  await requireUncommon(input.password);
  const person = {
    email: input.email,
    password_hash: await hashPassword(input.password),
    first_name: input.firstName,
    last_name: input.lastName,
    job_title: input.jobTitle ?? '',
  };
  const signedIn = await services.database.write(null, async (db) => {
    if (!(await hasAccounts(db))) requireSetupCode(input.setupCode, services.setupCode);
    const user = await createCompanyWithAdmin(db, input.companyName, person, services.now());
    return signIn(db, user, services.now());
  });
  services.log.info({ user: signedIn.member.userId }, 'Registered.');
  return signedIn;
});

const enter = handle(logIn, async ({ email, password }, { services }) => {
  const user = await services.database.read((db) =>
    db.selectFrom('users').selectAll().where('email', '=', email).executeTakeFirst(),
  );
  if (!(await isPassword(password, user?.password_hash ?? null)) || !user) {
    services.log.warn({ email }, 'A sign-in failed.');
    throw new AppError('WRONG_CREDENTIALS', 'The email or password is not correct.');
  }
  services.log.info({ user: user.id }, 'Signed in.');
  return services.database.write(null, (db) => signIn(db, user, services.now()));
});

const leave = handle(logOut, async (_input, { services, sessionId }) => {
  await services.database.write(null, (db) =>
    db.deleteFrom('sessions').where('id', '=', sessionId).execute(),
  );
  return { success: true } as const;
});

const member = handle(getMember, (_input, { services, user }) =>
  services.database.read((db) => memberView(db, user)),
);

export const authHandlers = [serverInfo, signUp, enter, leave, member];

/** Others on this computer can reach the port too, and the first account is the operator. */
function requireSetupCode(given: string | undefined, expected: string | null): void {
  const digest = (code: string): Buffer => hash('sha256', code, 'buffer');
  if (expected === null || timingSafeEqual(digest(given ?? ''), digest(expected))) return;
  throw new AppError(
    'SETUP_CODE_REQUIRED',
    given ? 'This setup code is not the current one.' : 'The first account needs the setup code.',
    { cure: 'Open the address that Parapet printed when it last started.', field: 'setupCode' },
  );
}
