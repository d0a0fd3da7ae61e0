import { expect, test } from 'vitest';
import { createAdmin } from '../../../src/server/operator/commands.ts';
import {
  getMember,
  getServerInfo,
  logIn,
  logOut,
  register,
} from '../../../src/shared/contract/auth.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { startTestServer } from '../../support/server.ts';

const FORM = {
  companyName: 'Example Ltd',
  firstName: 'Test',
  lastName: 'User',
  email: 'Admin@Example.com ',
  password: 'four unrelated words',
};

onEachDatabase((newPlace) => {
  test('register, log out and log in again', async () => {
    const server = await startTestServer(await newPlace());
    const { token } = await server.client().call(register, FORM);
    expect(await server.client(token).call(getMember, {})).toMatchObject({
      email: 'admin@example.com',
      companyName: 'Example Ltd',
      roleName: 'Admin User',
      isGuest: false,
    });
    await server.client(token).call(logOut, {});
    expect((await server.client(token).refusal(getMember, {})).code).toBe('UNAUTHENTICATED');
    const again = await server
      .client()
      .call(logIn, { email: 'ADMIN@example.com', password: FORM.password });
    expect(again.token).not.toBe(token);
    const stored = await server.services.database.read(async (db) => [
      await db.selectFrom('users').selectAll().execute(),
      await db.selectFrom('sessions').selectAll().execute(),
    ]);
    for (const secret of [FORM.password, again.token!]) {
      expect(JSON.stringify([stored, server.logged])).not.toContain(secret);
    }
  });

  test('a wrong password and an unknown email get the same answer', async () => {
    const nobody = (await startTestServer(await newPlace())).client();
    await nobody.call(register, FORM);
    expect(await nobody.refusal(logIn, { email: FORM.email, password: 'wrong' })).toEqual(
      await nobody.refusal(logIn, { email: 'nobody@example.com', password: FORM.password }),
    );
  });

  test('a refused registration names its field and leaves nothing behind', async () => {
    const nobody = (await startTestServer(await newPlace())).client();
    await nobody.call(register, FORM);
    const second = { ...FORM, companyName: 'Second Ltd', email: 'second@example.com' };
    for (const [field, value, message] of [
      ['companyName', 'EXAMPLE  ltd', /company name already exists/],
      ['companyName', ' ', /^Company Name is required!$/],
      ['email', FORM.email, /already exists/],
      ['email', 'not-an-email', /^Please enter a correct email.$/],
      ['password', 'short', /at least 8/],
      ['password', 'Password1', /attackers/],
    ] as const) {
      expect(await nobody.refusal(register, { ...second, [field]: value })).toMatchObject({
        field,
        message: expect.stringMatching(message),
      });
    }
    await nobody.call(register, second);
  });

  test('only the holder of the setup code can claim the first account', async () => {
    const server = await startTestServer(await newPlace(), { setupCode: 'printed' });
    const nobody = server.client();
    expect(await nobody.call(getServerInfo, {})).toMatchObject({
      hasAccounts: false,
      needsSetupCode: true,
    });
    for (const setupCode of [undefined, 'guessed']) {
      expect((await nobody.refusal(register, { ...FORM, setupCode })).code).toBe(
        'SETUP_CODE_REQUIRED',
      );
    }
    await Promise.all(
      ['a', 'b'].map((name) =>
        nobody.call(register, {
          ...FORM,
          companyName: name,
          email: `${name}@example.com`,
          setupCode: 'printed',
        }),
      ),
    );
    const users = await server.services.database.read((db) =>
      db.selectFrom('users').selectAll().execute(),
    );
    expect(users.filter(({ is_operator }) => is_operator)).toHaveLength(1);
    expect(await nobody.call(getServerInfo, {})).toMatchObject({
      hasAccounts: true,
      needsSetupCode: false,
    });
  });

  test('a session ends when idle, and at last even when used', async () => {
    const server = await startTestServer(await newPlace());
    const idle = server.client((await server.client().call(register, FORM)).token);
    const busy = server.client((await server.client().call(logIn, FORM)).token);
    const stillWorks = async (caller: typeof idle) => {
      const { ok } = await caller.attempt(getMember, {});
      // Queues behind the write that notes the use.
      await new Promise((resolve) => setTimeout(resolve, 100));
      await server.services.database.write(null, async () => {});
      return ok;
    };
    server.skip(10 * DAY);
    expect(await stillWorks(busy)).toBe(true);
    server.skip(10 * DAY);
    expect([await stillWorks(busy), await stillWorks(idle)]).toEqual([true, false]);
    server.skip(11 * DAY);
    expect(await stillWorks(busy)).toBe(false);
  });

  test('an admin made on the command line has a password and a lasting token', async () => {
    const place = await newPlace();
    const admin = await createAdmin(place, {
      companyName: 'Example Ltd',
      email: 'ops@example.com',
    });
    const server = await startTestServer(place);
    server.skip(400 * DAY);
    expect(await server.client(admin.token).call(getMember, {})).toMatchObject({
      companyId: admin.companyId,
    });
    await server.client().call(logIn, admin);
    await expect(createAdmin(place, { companyName: 'Other', email: 'ops' })).rejects.toThrow(
      'Please enter a correct email.',
    );
  });
});
