import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test("the server's log hides secrets, and keeps the rest", () => {
  const script = `
    import { createLog } from '${new URL('log.ts', import.meta.url).href}';
    const err = new Error('GET /callback?code=' + process.argv[1] + '&state=' + process.argv[1]);
    err.headers = { authorization: 'Bearer ' + process.argv[1] };
    createLog('info').error({ err, user: 'u1', access_token: process.argv[1] }, 'It failed.');`;
  const args = ['--input-type=module', '--eval', script, 'planted'];
  const { stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stderr).not.toContain('planted');
  expect(JSON.parse(stderr)).toMatchObject({
    msg: 'It failed.',
    user: 'u1',
    err: { message: 'GET /callback?code=[hidden]&state=[hidden]' },
  });
});
