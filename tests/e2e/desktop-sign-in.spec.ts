import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test } from './desktop-fixtures.ts';
import { command } from './desktop-support.ts';
import { expect } from './fixtures.ts';

test('each sign-in gets a window of its own, with no bridge, cookie or permission', async ({
  launchDesktop,
}) => {
  const provider = createServer(({ headers }, response) => {
    response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'user=first' });
    response.end(`<title>Your bank</title><h1>${headers.cookie ?? 'no cookie'}</h1>`);
  }).listen(0, '127.0.0.1');
  await once(provider.unref(), 'listening');
  const host = `127.0.0.1:${(provider.address() as AddressInfo).port}`;
  const inPopup = { url: `http://${host}/authorize`, inBrowser: false };
  const desktop = launchDesktop();
  const page = await desktop.page();

  const first = command(page, 'openSignIn', inPopup);
  const popup = await desktop.signInWindow();
  await expect(popup.page.getByRole('heading')).toHaveText('no cookie');
  expect(popup.page.viewportSize()).toEqual({ width: 1080, height: 758 });
  expect(await popup.title()).toBe(host);
  expect(await popup.page.evaluate(() => 'parapet' in window)).toBe(false);
  expect(await popup.isPermitted('clipboard-sanitized-write')).toEqual([false, false]);
  await popup.page.reload();
  await expect(popup.page.getByRole('heading')).toHaveText('user=first');
  await popup.page.close();
  expect(await first).toEqual({ ok: true, value: 'closed' });

  const second = command(page, 'openSignIn', inPopup);
  await expect((await desktop.signInWindow()).page.getByRole('heading')).toHaveText('no cookie');
  await command(page, 'closeSignIn');
  expect(await second).toEqual({ ok: true, value: 'closed' });

  expect(await command(page, 'openSignIn', { ...inPopup, inBrowser: true })).toEqual({
    ok: true,
    value: 'opened-in-browser',
  });
  expect(await command(page, 'openSignIn', { url: 'app://ui/', inBrowser: true })).toMatchObject({
    error: { code: 'INVALID_INPUT' },
  });
  expect(desktop.recorded('openExternal')).toEqual([inPopup.url]);
  provider.close();
});
