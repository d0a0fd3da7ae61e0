import '../../support/quick-hashing.ts';
import { TOTP, URI } from 'otpauth';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { allowReset, makeCodes } from '../../../src/server/operator/commands.ts';
import * as account from '../../../src/shared/contract/account.ts';
import * as auth from '../../../src/shared/contract/auth.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { getMailSettings, setMailSettings } from '../../../src/shared/contract/operator.ts';
import { DAY, HOUR, MINUTE } from '../../../src/shared/domain/time.ts';
import { mailpit, startMailpit, type Mail, type Mailpit } from '../../support/mailpit.ts';
import { titleWith } from '../../support/peers.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { BASE_URL, startTestServer, type TestOptions } from '../../support/server.ts';

const PASSWORD = 'four unrelated words';
const NEW_PASSWORD = 'five other unrelated words';
const CONFIRMED = { currentPassword: PASSWORD };

let people = 0;
const newForm = () => ({
  companyName: `Company ${++people}`,
  firstName: 'Test',
  lastName: 'User',
  email: `user-${people}@example.com`,
  password: PASSWORD,
});
const tokenIn = ({ link }: Mail) => new URL(link!).hash.replace('#token=', '');

describe.skipIf(mailpit.missing)(titleWith(mailpit, 'signing in'), () => {
  let mail: Mailpit;
  beforeAll(async () => {
    mail = await startMailpit();
  });
  afterAll(() => mail.stop());

  onEachDatabase((newPlace) => {
    async function registered(options: TestOptions = {}) {
      const place = await newPlace();
      const server = await startTestServer(place, options);
      const form = newForm();
      const nobody = server.client();
      const signedUp = await nobody.call(auth.register, form);
      return {
        place,
        server,
        form,
        nobody,
        signedUp,
        email: form.email,
        user: server.client(signedUp.token),
      };
    }

    async function verified() {
      const setup = await registered({ env: mail.env });
      await setup.nobody.call(auth.verifyEmail, { token: tokenIn(await mail.next(setup.email)) });
      return setup;
    }

    async function withTotp(begun = registered) {
      const setup = await begun();
      const { challenge, totp } = await setup.user.call(account.startMfaSetup, {
        method: 'totp',
        ...CONFIRMED,
      });
      const codeNow = () =>
        (URI.parse(totp!.uri) as TOTP).generate({ timestamp: setup.server.services.now() });
      const { recoveryCodes } = await setup.user.call(account.finishMfaSetup, {
        challenge,
        code: codeNow(),
      });
      const begin = async (password = PASSWORD) =>
        (await setup.nobody.call(auth.logIn, { email: setup.email, password })).mfa!.challenge;
      return { ...setup, codeNow, recoveryCodes, begin };
    }

    test('with mail, an account waits for its verification link, which works once and not for ever', async () => {
      const { server, nobody, user, email, signedUp } = await registered({ env: mail.env });
      expect(signedUp).toMatchObject({
        member: { isEmailVerified: false },
        verificationMail: { isSent: true },
      });
      expect((await user.refusal(getDashboard, {})).code).toBe('EMAIL_NOT_VERIFIED');
      const first = await mail.next(email);
      expect(first.link).toMatch(`${BASE_URL}/email-verify#token=`);
      server.skip(DAY);
      expect((await nobody.refusal(auth.verifyEmail, { token: tokenIn(first) })).message).toMatch(
        /has expired/,
      );

      await user.call(auth.resendVerification, {});
      const token = tokenIn(await mail.next(email));
      await nobody.call(auth.verifyEmail, { token });
      await user.call(getDashboard, {});
      expect((await nobody.refusal(auth.verifyEmail, { token })).message).toBe(
        'This verification link was already used.',
      );
      expect(
        (await nobody.refusal(auth.resetPassword, { token, password: NEW_PASSWORD })).message,
      ).toBe('This reset link is not valid.');
    });

    test('where the server has no address, the mail holds a code to paste', async () => {
      const { nobody, email } = await registered({ env: mail.env, baseUrl: () => null });
      const { link, code } = await mail.next(email);
      expect(link).toBeUndefined();
      await nobody.call(auth.verifyEmail, { token: code! });
    });

    test('a dead SMTP server loses no account, and says why no mail came', async () => {
      const { user, signedUp } = await registered({
        env: { ...mail.env, PARAPET_SMTP_URL: 'smtp://127.0.0.1:9' },
      });
      expect(signedUp.verificationMail).toEqual({
        isSent: false,
        error: expect.stringContaining('ECONNREFUSED'),
      });
      expect((await user.refusal(auth.resendVerification, {})).code).toBe('MAIL_FAILED');
    });

    test('a reset link works once, for an hour, and ends every session and token', async () => {
      const { server, nobody, user, email } = await verified();
      const { apiToken } = await user.call(account.createApiToken, { name: 'CI', ...CONFIRMED });
      const ask = (address: string) => nobody.call(auth.requestPasswordReset, { email: address });
      expect(await ask('nobody@example.com')).toEqual(await ask(email));
      const stale = tokenIn(await mail.next(email));
      server.skip(HOUR);
      expect(
        (await nobody.refusal(auth.resetPassword, { token: stale, password: NEW_PASSWORD })).code,
      ).toBe('EXPIRED');

      await ask(email);
      const reset = { token: tokenIn(await mail.next(email)), password: NEW_PASSWORD };
      await nobody.call(auth.resetPassword, reset);
      expect((await nobody.refusal(auth.resetPassword, reset)).message).toMatch(/already used/);
      for (const caller of [user, server.client(apiToken)]) {
        expect((await caller.refusal(auth.getMember, {})).code).toBe('UNAUTHENTICATED');
      }
      await nobody.refusal(auth.logIn, { email, password: PASSWORD });
      await nobody.call(auth.logIn, { email, password: NEW_PASSWORD });
      expect(await mail.unreadSubjects('nobody@example.com')).toEqual([]);
    });

    test('without mail, a recovery code resets the password once, however it is typed', async () => {
      const { nobody, email, signedUp } = await registered();
      expect(signedUp.member).toMatchObject({ isEmailVerified: true, recoveryCodesLeft: 10 });
      expect(await nobody.call(auth.requestPasswordReset, { email })).toEqual({
        method: 'recovery_code',
      });
      const recoveryCode = signedUp
        .recoveryCodes![0]!.toLowerCase()
        .replaceAll('-', ' ')
        .replaceAll('0', 'O');
      const other = await nobody.call(auth.register, newForm());
      await nobody.refusal(auth.resetPassword, {
        email: other.member.email,
        recoveryCode,
        password: NEW_PASSWORD,
      });
      await nobody.call(auth.resetPassword, { email, recoveryCode, password: NEW_PASSWORD });
      expect(
        (await nobody.refusal(auth.resetPassword, { email, recoveryCode, password: PASSWORD }))
          .message,
      ).toMatch(/already used/);
    });

    test('an emailed code signs in once, within ten minutes, and a resend replaces it', async () => {
      const { server, nobody, user, email, form } = await verified();
      const nextCode = async () => (await mail.next(email, /code/)).code!;
      const setup = await user.call(account.startMfaSetup, { method: 'email', ...CONFIRMED });
      await user.call(account.finishMfaSetup, {
        challenge: setup.challenge,
        code: await nextCode(),
      });

      const { mfa, ...rest } = await nobody.call(auth.logIn, form);
      expect(rest).toEqual({});
      const { challenge } = mfa!;
      const replaced = await nextCode();
      await nobody.call(auth.resendMfaCode, { challenge });
      const code = await nextCode();
      if (code !== replaced) await nobody.refusal(auth.verifyMfa, { challenge, code: replaced });
      expect((await nobody.call(auth.verifyMfa, { challenge, code })).member.mfaMethod).toBe(
        'email',
      );
      expect((await nobody.refusal(auth.verifyMfa, { challenge, code })).message).toMatch(
        /already used/,
      );

      const late = {
        challenge: (await nobody.call(auth.logIn, form)).mfa!.challenge,
        code: await nextCode(),
      };
      server.skip(10 * MINUTE);
      expect((await nobody.refusal(auth.verifyMfa, late)).code).toBe('EXPIRED');
    });

    test("an authenticator's code and a recovery code each work once, and mail cannot stand in", async () => {
      const { server, nobody, codeNow, recoveryCodes, begin } = await withTotp();
      server.skip(MINUTE);
      for (const code of [codeNow(), recoveryCodes[0]!]) {
        await nobody.call(auth.verifyMfa, { challenge: await begin(), code });
        expect(
          (await nobody.refusal(auth.verifyMfa, { challenge: await begin(), code })).field,
        ).toBe('code');
      }
      expect((await nobody.refusal(auth.resendMfaCode, { challenge: await begin() })).code).toBe(
        'CONFLICT',
      );
    });

    test('ten wrong codes lock MFA for a while, across challenges', async () => {
      const { server, nobody, codeNow, begin } = await withTotp();
      server.skip(MINUTE);
      for (let round = 0; round < 2; round++) {
        const challenge = await begin();
        for (let guess = 0; guess < 5; guess++)
          await nobody.refusal(auth.verifyMfa, { challenge, code: 'wrong' });
      }
      expect(
        (await nobody.refusal(auth.verifyMfa, { challenge: await begin(), code: codeNow() })).code,
      ).toBe('RATE_LIMITED');
      server.skip(30 * MINUTE);
      await nobody.call(auth.verifyMfa, { challenge: await begin(), code: codeNow() });
    });

    test("a reset never steps around MFA, unless the operator's command turns it off", async () => {
      const { place, nobody, email, begin } = await withTotp();
      await nobody.call(auth.resetPassword, {
        token: await allowReset(place, email, false),
        password: NEW_PASSWORD,
      });
      expect(await begin(NEW_PASSWORD)).toBeTruthy();
      await nobody.call(auth.resetPassword, {
        token: await allowReset(place, email, true),
        password: PASSWORD,
      });
      expect((await nobody.call(auth.logIn, { email, password: PASSWORD })).token).toBeTruthy();
    });

    test('sessions and tokens are listed and revoked, and a new password ends the other sessions', async () => {
      const { server, nobody, user, form } = await registered();
      const second = server.client((await nobody.call(auth.logIn, form)).token);
      expect(
        (await user.refusal(account.createApiToken, { name: 'CI', currentPassword: 'wrong' }))
          .field,
      ).toBe('currentPassword');
      const script = server.client(
        (await user.call(account.createApiToken, { name: 'CI', ...CONFIRMED })).apiToken,
      );
      await user.call(account.changePassword, { ...CONFIRMED, password: NEW_PASSWORD });
      await second.refusal(auth.getMember, {});
      const { data } = await script.call(account.listSessions, {});
      expect(data).toMatchObject([
        { name: 'CI', isCurrent: true },
        { name: 'the desktop app', isCurrent: false },
      ]);
      await user.call(account.revokeSession, { id: data[0]!.id });
      await script.refusal(auth.getMember, {});
    });

    test('About You replaces the session, and onboarding then resumes', async () => {
      const { server, nobody, user, form, signedUp } = await registered();
      const taken = (await nobody.call(auth.register, newForm())).member.companyName;
      const details = { ...form, userId: signedUp.member.userId, jobTitle: 'Analyst' };
      expect(
        (await user.refusal(auth.saveAboutYou, { ...details, companyName: taken })).message,
      ).toMatch(/^Sorry, this company name/);
      const { token } = await user.call(auth.saveAboutYou, {
        ...details,
        companyName: 'Renamed',
        role: 'TRUST_MANAGE',
      });
      await user.refusal(auth.getMember, {});
      expect(await server.client(token).call(auth.getMember, {})).toMatchObject({
        companyName: 'Renamed',
        role: 'SELF_MANAGE',
        guideKeys: ['welcome'],
      });
    });

    test('About You makes no session last longer, and gives an API token none', async () => {
      const { server, user, form, signedUp } = await registered();
      const details = { ...form, userId: signedUp.member.userId, jobTitle: 'Analyst' };
      const { apiToken } = await user.call(account.createApiToken, { name: 'CI', ...CONFIRMED });
      const script = server.client(apiToken);
      expect((await script.call(auth.saveAboutYou, details)).token).toBeUndefined();
      const before = await script.call(account.listSessions, {});
      server.skip(MINUTE);
      await user.call(auth.saveAboutYou, details);
      expect(await script.call(account.listSessions, {})).toEqual(before);
    });

    test('a request that was under way when the password changed makes no API token', async () => {
      const { server, user } = await registered();
      const { database } = server.services;
      const { write } = database;
      vi.spyOn(database, 'write').mockImplementationOnce(async (lock, work) => {
        await user.call(account.changePassword, { ...CONFIRMED, password: NEW_PASSWORD });
        return write(lock, work);
      });
      expect((await user.refusal(account.createApiToken, { name: 'CI', ...CONFIRMED })).code).toBe(
        'WRONG_CREDENTIALS',
      );
    });

    test('where mail can reset a password, recovery codes are not both factors', async () => {
      const { nobody, email, recoveryCodes, begin } = await withTotp(verified);
      const code = recoveryCodes[0]!;
      const input = { email, recoveryCode: code, password: NEW_PASSWORD };
      expect((await nobody.refusal(auth.resetPassword, input)).message).toMatch(/^With MFA on/);
      await nobody.call(auth.verifyMfa, { challenge: await begin(), code });
    });

    test('an AppSumo code gives its plan once, and a failed sign-up does not spend it', async () => {
      const { place, nobody, email } = await registered();
      const [appSumoCode] = await makeCodes(place, { planId: 'training', count: 1 });
      await nobody.refusal(auth.register, { ...newForm(), email, appSumoCode });
      expect(
        (await nobody.call(auth.register, { ...newForm(), appSumoCode })).member,
      ).toMatchObject({ plan_id: 'training', source: 'appsumo' });
      expect((await nobody.refusal(auth.register, { ...newForm(), appSumoCode })).message).toBe(
        'This code was already redeemed.',
      );
      expect(
        (await nobody.refusal(auth.register, { ...newForm(), appSumoCode: 'typo' })).message,
      ).toBe('This code is not valid.');
    });

    test('SMTP settings are saved only once a test mail went through, and never show their password', async () => {
      const { server, user, nobody, email } = await registered();
      const smtp = {
        host: '127.0.0.1',
        port: mail.smtpPort,
        security: 'none',
        user: '',
        password: 'planted',
        from: 'p@example.com',
      } as const;
      // Mailpit offers no STARTTLS, and nothing may go out in the clear instead.
      expect(
        (await user.refusal(setMailSettings, { smtp: { ...smtp, security: 'starttls' } })).code,
      ).toBe('MAIL_FAILED');
      expect((await nobody.call(auth.getServerInfo, {})).sendsMail).toBe(false);
      const saved = await user.call(setMailSettings, { smtp });
      expect((await mail.next(email)).subject).toBe('Parapet can send mail');
      const stored = await server.services.database.read((db) =>
        db.selectFrom('server_settings').selectAll().execute(),
      );
      expect(JSON.stringify([saved, stored, await user.call(getMailSettings, {})])).not.toContain(
        'planted',
      );
      expect((await nobody.call(auth.getServerInfo, {})).sendsMail).toBe(true);
    });
  });
});
