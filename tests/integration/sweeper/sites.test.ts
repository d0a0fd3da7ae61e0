import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { offer, TLS_1_0 } from '../../../src/scanner/platforms/sweeper/net/hello.ts';
import { Wire } from '../../../src/scanner/platforms/sweeper/net/wire.ts';
import { sweeper } from '../../../src/scanner/platforms/sweeper/platform.ts';
import {
  checkProof,
  PROOF_PATH,
  provingSiteOf,
} from '../../../src/scanner/platforms/sweeper/proof.ts';
import { dialOnly } from '../../support/sweeper/nginx.ts';
import { startSite } from '../../support/sweeper/site.ts';

const now = Date.now();
const HTML = { 'content-type': 'text/html' };

async function verdicts(handle: RequestListener) {
  const site = await startSite(handle);
  onTestFinished(site.close);
  const { findings } = await sweeper.scan(site.connection, { now });
  for (const request of site.requests) {
    expect(request).toMatchObject({ method: 'GET', agent: expect.stringContaining('Parapet') });
  }
  return Object.fromEntries(findings.map(({ rule, verdict }) => [rule, verdict]));
}

test.each([
  ['content-security-policy', "script-src 'nonce-a1' 'unsafe-inline'", 'web-csp-unsafe', 'pass'],
  ['content-security-policy', "script-src 'unsafe-inline'", 'web-csp-unsafe', 'fail'],
  ['content-security-policy-report-only', "script-src 'self'", 'web-csp-missing', 'fail'],
  ['set-cookie', 'a=1; SameSite=None; Secure', 'web-cookie-samesite', 'pass'],
  ['set-cookie', 'a=1; SameSite=None', 'web-cookie-samesite', 'fail'],
  ['set-cookie', 'XSRF-TOKEN=1', 'web-cookie-httponly', 'pass'],
  ['server', 'AmazonS3', 'web-version-disclosure', 'pass'],
])('with %s: %s, %s is a %s', async (name, value, rule, verdict) => {
  const found = await verdicts((_, reply) =>
    reply.writeHead(200, { ...HTML, [name]: value }).end(),
  );
  expect(found[rule]).toBe(verdict);
});

test('a site that answers 200 to everything raises no file findings', async () => {
  expect(await verdicts((_, reply) => reply.end('APP_NAME=anything'))).toMatchObject({
    'web-exposed-git': 'pass',
    'web-exposed-secrets-file': 'pass',
    'web-exposed-debug': 'pass',
  });
});

test('an endless body is cut off, and its head is judged', async () => {
  const found = await verdicts((_, reply) => {
    const more = () => reply.write('<div>'.repeat(20_000));
    reply.writeHead(200, HTML).on('drain', more);
    reply.write(`<meta http-equiv=Content-Security-Policy content="default-src 'self'">`);
    more();
  });
  expect(found['web-csp-unsafe']).toBe('pass');
});

test.each<[string, RequestListener]>([
  ['a redirect loop', (_, reply) => reply.writeHead(302, { location: '/' }).end()],
  ['a 503', (_, reply) => reply.writeHead(503).end()],
  ['a 429', (_, reply) => reply.writeHead(429).end()],
  ['a login prompt', (_, reply) => reply.writeHead(401).end()],
  ['a block page', (_, reply) => reply.writeHead(403, HTML).end('<h1>Access denied')],
  ['a challenge', (_, reply) => reply.writeHead(202, { 'x-amzn-waf-action': 'challenge' }).end()],
])('%s passes nothing', async (_name, handle) => {
  const found = Object.values(await verdicts(handle));
  expect(found).toContain('unknown');
  expect(found).not.toContain('pass');
});

test('a redirect to a sign-in on another host passes neither the page nor the files', async () => {
  const location = 'https://sign-in.invalid/';
  const found = await verdicts((_, reply) => reply.writeHead(302, { location }).end());
  expect(Object.keys(found).filter((rule) => found[rule] === 'pass')).toEqual([
    'web-https-redirect',
    'web-version-disclosure',
  ]);
});

test.each([
  ['its other paths are forbidden', { '/': 200 }, 'pass'],
  ['only that file is served', { '/.git/HEAD': 200 }, 'fail'],
])('a 403 does not hide the repository where %s', async (_name, served, verdict) => {
  const found = await verdicts(({ url = '' }, reply) =>
    url in served ? reply.end('ref: refs/heads/main') : reply.writeHead(403).end(),
  );
  expect(found['web-exposed-git']).toBe(verdict);
});

test('a body in an encoding that is not decoded is unread', async () => {
  const headers = { ...HTML, 'content-encoding': 'zstd' };
  expect(await verdicts((_, reply) => reply.writeHead(200, headers).end('x'))).toMatchObject({
    'web-exposed-git': 'unknown',
    'web-outdated-software': 'unknown',
  });
});

test("a session's id in a redirect is not kept", async () => {
  const site = await startSite(({ url }, reply) =>
    reply.writeHead(url === '/' ? 302 : 503, { location: '/in;jsessionid=marker' }).end(),
  );
  onTestFinished(site.close);
  const result = JSON.stringify(await sweeper.scan(site.connection, { now }));
  expect(result).toContain('/in failed');
  expect(result).not.toContain('marker');
});

test('while HTTPS is down behind a redirect, its findings are unknown', async () => {
  const location = 'https://site.test/';
  const site = await startSite((_, reply) => reply.writeHead(301, { location }).end());
  onTestFinished(site.close);
  const rules = ['web-cert-expired', 'web-tls-old-protocol', 'web-tls-weak-cipher'];
  const route = { resolve: async () => ['127.0.0.1'], dial: dialOnly({ 80: site.port }) };
  const connection = { ...site.connection, ...route, url: 'site.test' };
  const { findings } = await sweeper.scan(connection, { now, rules });
  expect(findings.map(({ verdict }) => verdict)).toEqual(rules.map(() => 'unknown'));
});

test('a server that hangs up on every handshake has not refused TLS 1.0', async () => {
  const server = createServer((socket) => socket.resume().end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  const { signal } = new AbortController();
  const wire = new Wire({ url: 'site.test', paceMs: 0 }, 'site.test', '127.0.0.1', signal);
  await expect(offer(wire, port, { version: TLS_1_0, suites: [0x2f] })).rejects.toThrow(
    'closed the connection',
  );
});

test('a stalled handshake ends as unreachable', async () => {
  const server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  await expect(
    sweeper.scan({ url, allowsPrivate: true, ports: [], timeoutMs: 100 }, { now }),
  ).rejects.toMatchObject({
    problem: 'unreachable',
    message: expect.stringMatching(/handshake.*no answer in time/),
  });
});

test.each([
  ['10.0.0.1', false, 'a private address'],
  ['169.254.1.1', true, 'link-local'],
  ['::ffff:169.254.1.1', true, 'link-local'],
  ['64:ff9b::a9fe:101', true, 'link-local'],
  ['fd00:ec2::1', true, 'metadata'],
])('a name that leads to %s is never dialled', async (address, allowsPrivate, cause) => {
  const dial = vi.fn<() => never>();
  const connection = {
    url: 'site.test',
    allowsPrivate,
    ports: [],
    resolve: async () => [address],
    dial,
  };
  await expect(sweeper.scan(connection, { now })).rejects.toThrow(cause);
  expect(dial).not.toHaveBeenCalled();
});

test('a token on a page that the well-known file redirects to proves nothing', async () => {
  const site = await startSite(({ url }, reply) =>
    url === PROOF_PATH
      ? reply.writeHead(302, { location: '/guestbook' }).end()
      : reply.end('token'),
  );
  onTestFinished(site.close);
  expect(await checkProof(site.connection, 'token')).toMatchObject({ isProven: false });
});

test('only the operator may prove a site by a file on an unusual port', () => {
  expect(provingSiteOf('http://site.test:8080/', false)).toBe('https://site.test/');
  expect(provingSiteOf('http://site.test:8080/', true)).toBe('http://site.test:8080/');
});

test('the well-known file proves a site only with the right token', async () => {
  const site = await startSite();
  onTestFinished(site.close);
  site.files[PROOF_PATH] = '\uFEFFtoken\r\n';
  expect(await checkProof(site.connection, 'token')).toEqual({ isProven: true });
  expect(await checkProof(site.connection, 'tok')).toMatchObject({ isProven: false });
});
