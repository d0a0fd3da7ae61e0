import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { allowedAddresses, createOutbound } from './outbound.ts';

const TEAM = { isOwnNetwork: () => false, allowedHosts: ['ollama:11434'] };
const LAPTOP = { isOwnNetwork: () => true, allowedHosts: [] };

test.each([
  ['https://hooks.example', ['93.184.216.34'], 'allowed', 'allowed'],
  ['https://hooks.example', ['93.184.216.34', '10.0.0.5'], 'FORBIDDEN', 'allowed'],
  ['http://2130706433/', [], 'FORBIDDEN', 'allowed'],
  ['http://[::1]/', [], 'FORBIDDEN', 'allowed'],
  ['http://[::ffff:10.0.0.1]/', [], 'FORBIDDEN', 'FORBIDDEN'],
  ['https://hooks.example', ['169.254.169.254'], 'FORBIDDEN', 'FORBIDDEN'],
  ['http://ollama:11434/v1', ['10.0.0.5'], 'allowed', 'allowed'],
  ['http://ollama:5432/', ['10.0.0.5'], 'FORBIDDEN', 'allowed'],
  ['https://nowhere.example', [], 'CONNECTION_FAILED', 'CONNECTION_FAILED'],
  ['file:///etc/passwd', [], 'INVALID_INPUT', 'INVALID_INPUT'],
])('%s at %j is %s on a team server, and %s on a laptop', async (url, found, ...expected) => {
  const judged = [TEAM, LAPTOP].map((rules) =>
    allowedAddresses(new URL(url), rules, async () => found).then(
      () => 'allowed',
      ({ code }) => code,
    ),
  );
  expect(await Promise.all(judged)).toEqual(expected);
});

test('connects to the address that it checked, and follows no redirect', async () => {
  const server = createServer((_request, response) =>
    response.writeHead(302, { location: '/on' }).end('moved'),
  );
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const outbound = createOutbound(LAPTOP, async () => ['127.0.0.1']);
  const response = await outbound.fetch(`http://hooks.invalid:${(server.address() as any).port}/`);
  expect([response.status, await response.text()]).toEqual([302, 'moved']);
});
