import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import * as fc from 'fast-check';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { anyText, forAll, textOf } from '../../../tests/support/property.ts';
import { ConnectionError } from './connection-error.ts';
import { ReadError } from './read.ts';
import { cannotBegin, retryAfterMs, TokenApi, type TokenConnection } from './token-api.ts';

const ORIGIN = 'https://api.provider.invalid';

let seen: string[] = [];
let respond: (response: ServerResponse, request: IncomingMessage) => void;

const server = createServer((request, response) => {
  seen.push(`${request.method} ${request.url} ${request.headers.authorization}`);
  respond(response, request);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const apiUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

afterAll(() => server.close().closeAllConnections());
beforeEach(() => {
  seen = [];
  respond = (response) => response.end('{"ok":true}');
});

function call(url = `${ORIGIN}/things`, connection: Partial<TokenConnection> = {}) {
  const api = new TokenApi(
    { name: 'Provider', origins: [ORIGIN], explain: () => undefined },
    {
      token: async () => 'secret',
      apiUrl,
      patience: { timeoutMs: 30_000, backoffMs: 0.05, giveUpMs: 60_000 },
      ...connection,
    },
  );
  return api.json({ url, permission: 'things.list' }).finally(() => api.close());
}

test('apiUrl replaces only the origin', async () => {
  expect(await call(`${ORIGIN}//v1/things?page=a%2Fb`)).toEqual({ ok: true });
  expect(seen).toEqual(['GET //v1/things?page=a%2Fb Bearer secret']);
});

test.each([
  'https://elsewhere.invalid/things',
  'http://api.provider.invalid/things',
  'https://api.provider.invalid:8443/things',
  'https://api.provider.invalid@elsewhere.invalid/things',
  '/things',
])('%s is refused before anything is sent', async (url) => {
  await expect(call(url)).rejects.toMatchObject({ gap: { cause: 'unexpected' } });
  expect(seen).toEqual([]);
});

test.each([
  [302, 'unexpected', 1],
  [400, 'unexpected', 1],
  [401, 'expired', 1],
  [403, 'denied', 1],
  [408, 'unreachable', 3],
  [429, 'throttled', 9],
  [503, 'unreachable', 3],
  [200, 'unexpected', 3],
])('status %i with no JSON is %s after %i attempts', async (status, cause, attempts) => {
  respond = (response) => response.writeHead(status, { location: '/moved' }).end('<html>');
  await expect(call()).rejects.toMatchObject({ gap: { cause, permission: 'things.list' } });
  expect(seen).toEqual(Array.from({ length: attempts }, () => 'GET /things Bearer secret'));
});

test('a refused token is renewed once', async () => {
  respond = (response) => response.writeHead(401).end();
  const token = async (refused?: string) => `${refused ?? ''}x`;
  await expect(call(undefined, { token })).rejects.toMatchObject({ gap: { cause: 'expired' } });
  expect(seen).toEqual(['GET /things Bearer x', 'GET /things Bearer xx']);
});

test('a reply that is cut short is tried again', async () => {
  respond = (response) => {
    if (seen.length > 1) response.end('{"ok":true}');
    else response.writeHead(200, { 'content-length': 99 }).write('{}', () => response.destroy());
  };
  expect(await call()).toEqual({ ok: true });
});

test('a reply that never comes is given up', async () => {
  respond = () => {};
  const patience = { timeoutMs: 20, backoffMs: 1, giveUpMs: 60_000 };
  await expect(call(undefined, { patience })).rejects.toThrow('no answer in time');
});

test('a reply over 64 MB is refused', async () => {
  respond = (response) => response.end(Buffer.alloc(64 * 2 ** 20 + 1, ' '));
  await expect(call()).rejects.toThrow('larger than 64 MB');
});

test.each(['sec\nret', 'secret…', ''])('the token %j is neither sent nor quoted', async (token) => {
  await expect(call(undefined, { token: async () => token })).rejects.toThrow(
    /^The access token is empty, or holds a character that no token can\.$/,
  );
  expect(seen).toEqual([]);
});

test.each([
  ['expired', 'expired'],
  ['credentials', 'expired'],
  ['unreachable', 'unreachable'],
] as const)(
  'a token that fails as %s keeps its words, and stops a scan as %s',
  async (problem, stopsAs) => {
    const token = () => Promise.reject(new ConnectionError(problem, 'Why.', 'Cure.'));
    const error = await call(undefined, { token }).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(ReadError);
    expect(cannotBegin(error, 'things.list')).toMatchObject({
      problem: stopsAs,
      message: 'Why.',
      cure: 'Cure.',
    });
  },
);

test.each([
  ['2', 2000],
  ['0.5', 500],
  ['86400', 300_000],
  ['Thu, 01 Jan 2015 00:00:00 GMT', 0],
  ['Fri, 01 Jan 2100 00:00:00 GMT', 300_000],
  ['soon', undefined],
  [null, undefined],
])('Retry-After %s means %s ms', (header, wait) => {
  expect(retryAfterMs(header)).toBe(wait);
});

test('whatever Retry-After holds, the wait is none or up to five minutes', async () => {
  const date = fc.date({ noInvalidDate: true }).map((at) => at.toUTCString());
  await forAll([fc.oneof(anyText, date, textOf('9', '0', '.', '-', 'e'))], (header) => {
    expect(retryAfterMs(header) ?? 0).toSatisfy((wait: number) => wait >= 0 && wait <= 300_000);
  });
});
