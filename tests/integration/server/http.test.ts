import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HANDLERS, requireWholeContract } from '../../../src/server/http/handlers.ts';
import { startServer, type ServerOptions } from '../../../src/server/start.ts';
import { logIn } from '../../../src/shared/contract/auth.ts';
import { ROUTES } from '../../../src/shared/contract/routes.ts';
import { startTestServer } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const FORM = {
  companyName: 'Example',
  firstName: 'Test',
  lastName: 'User',
  email: 'a@example.com',
  password: 'four unrelated words',
};
const start = () => startTestServer({ dataDir: tempFolder() });

async function listen(options: Partial<ServerOptions> = {}) {
  const server = await startServer({
    dataDir: tempFolder(),
    listen: { host: '127.0.0.1', port: 0 },
    ...options,
  });
  onTestFinished(server.close);
  return { ...server, address: new URL(server.url!) };
}

test('OpenAPI describes every route of the contract', async () => {
  const { paths } = (await (await start()).app.inject('/api/openapi.json')).json();
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods!).map((method) => `${method} ${path}`),
  );
  const declared = ROUTES.map(
    ({ method, path }) => `${method.toLowerCase()} ${path.replace(/:(\w+)/g, '{$1}')}`,
  );
  expect(described.toSorted()).toEqual(declared.toSorted());
  const { post } = paths['/api/v1/ignoredAssets'];
  expect(post.requestBody.content['application/json'].schema.properties).toHaveProperty(
    'ignoredAssets',
  );
  expect(post.responses[200].content['application/json'].schema.required).toEqual(['ids']);
});

test('the server does not start with a route that has no roles, no handler or no contract', () => {
  const roleless = { ...HANDLERS[0]!, route: { ...HANDLERS[0]!.route, access: [] } };
  expect(() => requireWholeContract([roleless], [roleless.route])).toThrow('declares no roles');
  expect(() => requireWholeContract(HANDLERS.slice(1), ROUTES)).toThrow('has no handler');
  expect(() => requireWholeContract(HANDLERS, ROUTES.slice(1))).toThrow('is not in the contract');
});

test('a page gets a cookie that it cannot read, and never the token', async () => {
  const { app } = await start();
  const reply = await app.inject({
    method: 'POST',
    url: '/api/v1/user/register',
    headers: { 'x-parapet-session': 'cookie' },
    body: FORM,
  });
  const [cookie] = reply.cookies;
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: 'Strict' });
  expect(reply.body).not.toContain(cookie!.value);
  const cookies = { [cookie!.name]: cookie!.value };
  expect((await app.inject({ url: '/api/v1/user/me', cookies })).statusCode).toBe(200);
  const session = async () => (await app.inject({ url: '/api/v1/session', cookies })).json();
  expect(await session()).toMatchObject({ member: { email: FORM.email } });
  expect(
    (await app.inject({ method: 'PUT', url: '/api/v1/logout', cookies })).cookies,
  ).toMatchObject([{ value: '' }]);
  expect((await app.inject({ url: '/api/v1/user/me', cookies })).statusCode).toBe(401);
  expect(await session()).toEqual({ member: null });
});

test.each([
  [{ host: '127.0.0.1:7273' }, 200],
  [{ host: '[::1]:7273', origin: 'http://[::1]:7273' }, 200],
  [{ host: 'localhost:7273', origin: 'http://localhost:7273' }, 200],
  [{ host: 'rebound.example:7273' }, 403],
  [{ host: '127.0.0.1.rebound.example' }, 403],
  [{ host: 'localhost:7273', origin: 'http://localhost:8000' }, 403],
  [{ host: 'localhost:7273', origin: 'null' }, 403],
])('%j is answered with %i', async (headers, status) => {
  const reply = await (await start()).app.inject({ url: '/api/v1/server', headers });
  expect(reply.statusCode).toBe(status);
  expect(reply.headers).not.toHaveProperty('access-control-allow-origin');
});

test.each([
  ['broken JSON', '{"email":', 400, /JSON/],
  ['a list', '[]', 400, /expected object/],
  ['a missing field', '{}', 400, /^email: /],
  ['deep nesting', `{"email":${'['.repeat(200_000)}${']'.repeat(200_000)}}`, 400, /32 levels/],
  ['a huge body', JSON.stringify({ email: 'x'.repeat(9 * 2 ** 20) }), 413, /at most 8 MB/],
])('%s is refused with its cause', async (_, body, status, message) => {
  const headers = { 'content-type': 'application/json' };
  const reply = await (
    await start()
  ).app.inject({ method: 'PUT', url: '/api/v1/loginMFA', headers, body });
  expect([reply.statusCode, reply.json().message]).toEqual([
    status,
    expect.stringMatching(message),
  ]);
});

test('guessing at one account is throttled, in any letter case, and others are not', async () => {
  const nobody = (await start()).client();
  const guess = async (email: string) =>
    (await nobody.refusal(logIn, { email, password: 'guess' })).code;
  await Promise.all(Array.from({ length: 20 }, () => guess('a@example.com')));
  expect([await guess('A@example.com'), await guess('b@example.com')]).toEqual([
    'RATE_LIMITED',
    'WRONG_CREDENTIALS',
  ]);
});

test('over a port it serves the screens, keeps its files private and prints a setup code', async () => {
  vi.stubEnv(
    'PARAPET_RENDERER_DIR',
    tempFolder({ 'index.html': 'the page', 'assets/app.js': 'the script' }),
  );
  onTestFinished(() => void vi.unstubAllEnvs());
  const dataDir = join(tempFolder(), 'new');
  const { address } = await listen({ dataDir });
  const get = (path: string) => fetch(new URL(path, address));
  expect(address.hash).toMatch(/^#setup=[\w-]{22}$/);
  expect(await (await get('/healthz')).json()).toEqual({ status: 'ok' });
  const page = await get('/cloudSecurity?status=Open');
  expect([await page.text(), page.headers.get('cache-control')]).toEqual(['the page', 'no-cache']);
  expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
  expect((await get('/assets/app.js')).headers.get('cache-control')).toContain('immutable');
  expect([(await get('/assets/old.js')).status, (await get('/api/v1/typo')).status]).toEqual([
    404, 404,
  ]);
  if (process.platform === 'win32') return;
  const modes = ['.', 'parapet.sqlite', 'parapet.sqlite-wal', 'vault.key'].map(
    (name) => statSync(join(dataDir, name)).mode & 0o777,
  );
  expect(modes).toEqual([0o700, 0o600, 0o600, 0o600]);
});

test('what stops it from starting is named, and a damaged file is left alone', async () => {
  const { address } = await listen();
  await expect(
    listen({ listen: { host: '127.0.0.1', port: Number(address.port) } }),
  ).rejects.toThrow(/EADDRINUSE.*--port/);
  await expect(listen({ databaseUrl: 'postgres://user:hunter2@127.0.0.1:9/none' })).rejects.toThrow(
    /^Cannot use the database in PARAPET_DATABASE_URL: connect ECONNREFUSED 127.0.0.1:9.$/,
  );
  const dataDir = tempFolder();
  const damaged = 'not a database '.repeat(100);
  writeFileSync(join(dataDir, 'parapet.sqlite'), damaged);
  await expect(listen({ dataDir })).rejects.toThrow(/parapet.sqlite: file is not a database/);
  expect(readFileSync(join(dataDir, 'parapet.sqlite'), 'utf8')).toBe(damaged);
});
