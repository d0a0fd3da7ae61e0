import { expect, onTestFinished, test } from 'vitest';
import { BUILT_CLI, isolatedEnv, startBrowserServer } from '../../support/browser-server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

test('past each limit of size, nesting and rate comes a refusal, with the heap capped', async () => {
  const env = {
    PARAPET_TRUSTED_PROXIES: '127.0.0.1',
    PARAPET_METRICS_TOKEN: 'a-token-for-metrics',
  };
  const server = await startBrowserServer(
    [process.execPath, '--max-old-space-size=160', BUILT_CLI, 'serve', '--port', '0'],
    isolatedEnv(tempFolder(), env),
  );
  onTestFinished(async () => {
    await server.stop();
  });
  async function post(body: string, from = '192.0.2.1') {
    const headers = { 'content-type': 'application/json', 'x-forwarded-for': from };
    const reply = await fetch(`${server.origin}/api/v1/user/verifyReg`, {
      method: 'POST',
      headers,
      body,
    });
    return `${reply.status} ${((await reply.json()) as any).message}`;
  }

  expect(await post(`"${'x'.repeat(8 * 2 ** 20)}"`)).toBe('413 A request may hold at most 8 MB.');
  expect(await post('['.repeat(4_000_000))).toBe(
    '400 A request may be nested at most 32 levels deep.',
  );
  expect(await post(`[${'{},'.repeat(2_500_000)}{}]`)).toBe(
    '400 A request may hold at most 200,000 objects and lists.',
  );
  expect(await post(JSON.stringify({ token: `\\"${'['.repeat(40)}` }))).not.toContain(
    'A request may',
  );

  const answers = [];
  for (let n = 0; n < 121; n++)
    answers.push(await post(JSON.stringify({ token: `t${n}` }), '192.0.2.2'));
  expect(answers.indexOf('429 There have been too many attempts.')).toBe(120);
  expect(await post('{"token":"t"}', '192.0.2.3')).not.toMatch(/^429/);

  expect((await fetch(`${server.origin}/metrics`)).status).toBe(401);
  const headers = { authorization: `Bearer ${env.PARAPET_METRICS_TOKEN}` };
  expect(await (await fetch(`${server.origin}/metrics`, { headers })).text()).toContain(
    'parapet_request_duration_seconds_count{method="POST",route="/api/v1/user/verifyReg",status="413"} 1',
  );
});
