import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test } from './desktop-fixtures.ts';
import { command } from './desktop-support.ts';
import { expect } from './fixtures.ts';

test('each sign-in gets a window of its own, with no bridge, cookie or permission', async ({
  launchDesktop,
}) => {
  const hostsAsked = new Set<string>();
  const provider = createServer(({ headers, url }, response) => {
    const location = new URLSearchParams(url!.split('?')[1]).get('to');
    if (location) return void response.writeHead(302, { location }).end();
    hostsAsked.add(headers.host!);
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

  // Plain http to a name that is not loopback's own. Chromium would still find the provider there.
  const elsewhere = `http://${host.replace('127.0.0.1', 'plain.localhost')}/`;
  const redirect = (to: string) => `http://${host}/?to=${encodeURIComponent(to)}`;
  const opened = popup.child();
  await popup.page.evaluate((urls) => urls.forEach((url) => open(url)), [elsewhere, inPopup.url]);
  const child = await opened;
  await expect(child.page.getByRole('heading')).toHaveText('user=first');
  expect(await child.page.evaluate(() => 'parapet' in window)).toBe(false);
  expect(await child.isPermitted('media')).toEqual([false, false]);
  for (const window of [popup, child]) {
    for (const url of [elsewhere, redirect(elsewhere), redirect(redirect(elsewhere))]) {
      await expect(window.page.goto(url)).rejects.toThrow('ERR_ABORTED');
    }
    const allowed = host.replace('127.0.0.1', 'localhost');
    await window.page.goto(redirect(`http://${allowed}/`));
    await expect.poll(window.title).toBe(allowed);
  }
  expect([...hostsAsked].join()).not.toContain('plain');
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
