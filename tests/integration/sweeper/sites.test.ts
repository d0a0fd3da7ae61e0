import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sweeper } from '../../../src/scanner/platforms/sweeper/platform.ts';
import { checkProof, PROOF_PATH } from '../../../src/scanner/platforms/sweeper/proof.ts';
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
])('%s passes nothing', async (_name, handle) => {
  const found = Object.values(await verdicts(handle));
  expect(found).toContain('unknown');
  expect(found).not.toContain('pass');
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

test('the well-known file proves a site only with the right token', async () => {
  const site = await startSite();
  onTestFinished(site.close);
  site.files[PROOF_PATH] = '\uFEFFtoken\r\n';
  expect(await checkProof(site.connection, 'token')).toEqual({ isProven: true });
  expect(await checkProof(site.connection, 'tok')).toMatchObject({ isProven: false });
});
