import { expect, test, vi } from 'vitest';
import { tempFolder } from '../../tests/support/temp-folder.ts';
import type { Transport } from '../shared/client.ts';
import { getMember, logIn, logOut } from '../shared/contract/auth.ts';
import { pathParameters, routeKey, type Route } from '../shared/contract/route.ts';
import { ROUTES } from '../shared/contract/routes.ts';
import { createCalls } from './calls.ts';
import { fileStore, type SecretStore } from './secrets/stores.ts';
import { sendAsUser } from './send.ts';
import { restoreSession } from './session.ts';

const signedIn = () => Response.json({ member: { email: 'a@example.test' }, token: 'new' });
const signedOut = () => Response.json({ code: 'UNAUTHENTICATED', message: '' }, { status: 401 });

async function setUp(store: SecretStore = fileStore(tempFolder({ 'session.token': 'old' }))) {
  const transport = vi.fn<Transport>(async () => Response.json({}));
  const session = await restoreSession(store);
  const calls = createCalls(sendAsUser(transport, session));
  return {
    transport,
    session,
    calls,
    call: (route: Route, input = {}) => calls.call({ id: '1', route: routeKey(route), input }),
    savedToken: async () => (await restoreSession(store)).token(),
  };
}

test('sends the saved token and the chosen company', async () => {
  const { calls, transport } = await setUp();
  await calls.call({ id: '1', route: routeKey(getMember), input: {}, companyId: 'c1' });
  expect(transport.mock.lastCall).toMatchObject([
    getMember.path,
    { method: 'GET', headers: { authorization: 'Bearer old', 'x-parapet-company': 'c1' } },
  ]);
});

test.each(ROUTES.filter(({ session }) => session === 'opens'))(
  'keeps the token of $path from the renderer',
  async (route) => {
    const { calls, transport, savedToken } = await setUp();
    transport.mockResolvedValue(signedIn());
    expect(await calls.call({ id: '1', route: routeKey(route), input: { userId: 'u1' } })).toEqual({
      ok: true,
      value: { member: { email: 'a@example.test' } },
    });
    expect(await savedToken()).toBe('new');
  },
);

test('keeps no token from a sign-in that still needs its code', async () => {
  const { call, transport, savedToken } = await setUp();
  const before = await savedToken();
  transport.mockResolvedValue(Response.json({ mfa: { method: 'totp' } }));
  expect(await call(logIn)).toEqual({ ok: true, value: { mfa: { method: 'totp' } } });
  expect(await savedToken()).toBe(before);
});

test('every route that answers with a token says that it opens a session', () => {
  const withToken = ROUTES.filter(({ output }) => 'token' in ((output as any).shape ?? {}));
  expect(withToken).toEqual(ROUTES.filter(({ session }) => session === 'opens'));
});

test('forgets the token on logging out, even if the server is gone', async () => {
  const { call, transport, savedToken } = await setUp();
  transport.mockRejectedValue(new Error('gone'));
  await call(logOut);
  expect(await savedToken()).toBeNull();
});

test('forgets a token that the server refuses, but not for any other failure', async () => {
  const { call, transport, savedToken } = await setUp();
  transport.mockResolvedValue(Response.json({ code: 'FORBIDDEN', message: '' }, { status: 403 }));
  await call(getMember);
  expect(await savedToken()).toBe('old');
  transport.mockResolvedValue(signedOut());
  await call(getMember);
  expect(await savedToken()).toBeNull();
});

test('a late refusal of the old token does not end the new session', async () => {
  const { call, transport, savedToken } = await setUp();
  const late = Promise.withResolvers<Response>();
  transport.mockReturnValueOnce(late.promise).mockResolvedValueOnce(signedIn());
  const earlier = call(getMember);
  await call(logIn);
  late.resolve(signedOut());
  await earlier;
  expect(await savedToken()).toBe('new');
});

test('signs in for this run when the keychain is locked', async () => {
  vi.spyOn(console, 'error').mockReturnValue();
  const locked = () => Promise.reject(new Error('locked'));
  const { call, transport, session } = await setUp({ read: locked, write: locked, remove: locked });
  transport.mockResolvedValue(signedIn());
  expect((await call(logIn)).ok).toBe(true);
  expect(session.token()).toBe('new');
});

const member = { id: '1', route: routeKey(getMember), input: {} };
const withId = ROUTES.find((route) => pathParameters(route).length === 1)!;
const callWithId = (id: unknown) => ({
  id: '1',
  route: routeKey(withId),
  input: { [pathParameters(withId)[0]!]: id },
});

test.each([
  ['nothing', undefined, 'INVALID_INPUT'],
  ['headers of its own', { ...member, headers: { authorization: 'x' } }, 'INVALID_INPUT'],
  ['a list for input', { ...member, input: [] }, 'INVALID_INPUT'],
  ['a route outside the contract', { ...member, route: 'GET /healthz' }, 'NOT_FOUND'],
  ['another method', { ...member, route: `DELETE ${getMember.path}` }, 'NOT_FOUND'],
  ['no id', callWithId(undefined), 'INVALID_INPUT'],
  ['an empty id', callWithId(''), 'INVALID_INPUT'],
  ['an id that leaves the path', callWithId('..'), 'INVALID_INPUT'],
])('refuses a call with %s', async (_, call, code) => {
  const { calls, transport } = await setUp();
  expect(await calls.call(call)).toMatchObject({ ok: false, error: { code } });
  expect(transport).not.toHaveBeenCalled();
});

test('cancels a call by its id', async () => {
  const { calls, transport } = await setUp();
  transport.mockImplementation(
    (_, { signal }) => new Promise((_, reject) => signal!.addEventListener('abort', reject)),
  );
  const outcome = calls.call(member);
  calls.cancel('1');
  expect(await outcome).toMatchObject({ ok: false, error: { code: 'CANCELLED' } });
});
