import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { register } from '../../src/shared/contract/auth.ts';
import { connectAws } from '../../src/shared/contract/aws.ts';
import { markNotifications } from '../../src/shared/contract/notifications.ts';
import { applyAsProvider, createClient } from '../../src/shared/contract/providers.ts';
import { BEHIND_PROXY, listen, startProxy } from '../integration/shell/proxy.ts';
import { PUBLIC_ACL } from '../support/server-scans.ts';
import { test } from './desktop-fixtures.ts';
import { call, command, signUp, storeBuckets } from './desktop-support.ts';
import { expect } from './fixtures.ts';
import { ADMIN, button, overlay } from './journey-steps.ts';

test('on Linux: tray, badge, menus, links, place, login, and a crash in the logs', async ({
  launchDesktop,
  dataDir,
}) => {
  const desktop = launchDesktop({ XDG_CONFIG_HOME: dataDir }, { args: ['--hidden'] });
  await expect.poll(() => desktop.recorded('badge'), { intervals: [50] }).toEqual([0]);
  expect(await desktop.menuLabels('tray')).toEqual(['Open Parapet', 'Inbox', 'Quit Parapet']);
  expect(desktop.recorded('window')).toEqual([]);
  await desktop.choose('tray', 'Open Parapet');
  let page = await desktop.page();
  await signUp(page);
  await call(page, applyAsProvider);
  const { companyId } = (await call(page, createClient, { name: 'Example Bakery' })).value;
  await call(page, markNotifications, { allRead: true });
  await storeBuckets(dataDir, companyId, { recipes: { [PUBLIC_ACL]: 'fail' } });
  await command(page, 'catchUp');

  await desktop.placeWindow({ x: 1500, y: 30, width: 1200, height: 800 }, true);
  await desktop.closeWindow();
  const link = `parapet://open/cloudSecurity?company=${companyId}&connect=AWS`;
  expect(await launchDesktop({}, { args: [link] }).exitCode).toBe(0);
  page = await desktop.page();
  const companyMode = page.getByRole('region', { name: 'Company mode' });
  await expect(companyMode).toContainText('Example Bakery');
  await expect(page).toHaveURL(/\/cloudSecurity$/);
  const place = { x: 720, y: 30, width: 1200, height: 800, isMaximized: true };
  expect(desktop.recorded('window').at(-1)).toEqual(place);

  const unread = desktop.recorded('badge').at(-1) as number;
  expect(unread).toBeGreaterThan(0);
  await desktop.choose('tray', `Inbox (${unread} unread)`);
  await expect(page).toHaveURL(/inbox=open/);
  await desktop.choose('app', 'CmdOrCtrl+1');
  await expect(page).toHaveURL(/\/dashboard$/);
  await desktop.choose('app', 'Switch company…');
  await expect(overlay(page)).toContainText('Example Bakery');
  await desktop.choose('app', 'Settings');
  await expect(companyMode).toBeHidden();
  await page.getByRole('tab', { name: 'Desktop' }).click();
  await expect(page.getByText('did not come from an installer')).toBeVisible();
  await page.getByRole('switch', { name: /when I log in/ }).click();
  await expect.poll(() => existsSync(join(dataDir, 'autostart'))).toBe(true);

  process.kill(desktop.recorded('fork')[0] as number, 'SIGKILL');
  const banner = page.getByRole('region', { name: 'Server restart' });
  await expect(banner).toContainText('was restarted');
  await button(banner, 'Open the logs').click();
  await button(banner, 'Dismiss').click();
  await expect(banner).toBeHidden();
  expect(desktop.recorded('openPath')).toEqual([join(dataDir, 'logs')]);

  await desktop.choose('tray', 'Quit Parapet');
  expect(await desktop.exitCode).toBe(0);
  const read = (file: string) => readFileSync(join(dataDir, file), 'utf8');
  expect(read('logs/main.log')).toContain('The server stopped unexpectedly');
  expect(read('logs/server.log')).toContain('Signed in.');
  expect(JSON.parse(read('window.json'))).toMatchObject({ isMaximized: true });
  expect(readdirSync(join(dataDir, 'autostart'))).toEqual(['app.parapet.desktop.desktop']);
});

test("on macOS: links, and the server and its scans follow the system's proxy", async ({
  launchDesktop,
  dataDir,
}) => {
  const aws = createServer((_request, response) =>
    response.end(
      '<GetCallerIdentityResponse><GetCallerIdentityResult><Account>123456789012</Account><Arn>arn:aws:iam::123456789012:user/a</Arn><UserId>A</UserId></GetCallerIdentityResult></GetCallerIdentityResponse>',
    ),
  );
  const origin = `http://${BEHIND_PROXY}:${await listen(aws)}`;
  const [office, home] = [await startProxy(), await startProxy()];
  const desktop = launchDesktop(
    {
      STAND_IN_PLATFORM: 'darwin',
      STAND_IN_RESOURCES: dataDir,
      STAND_IN_OPEN_URL: 'parapet://open/assets',
      AWS_ENDPOINT_URL: origin,
      ...Object.fromEntries(['http_proxy', 'HTTP_PROXY'].map((name) => [name, undefined])),
    },
    // The network changes after the first request.
    { resolveProxy: () => `PROXY ${(office.seen.length === 0 ? office : home).address}` },
  );
  const page = await desktop.page();
  expect((await command(page, 'takeDestination')).value).toMatchObject({ path: '/assets' });
  await desktop.openUrl('parapet://open/trust');
  await desktop.openUrl('parapet://open/invite/planted');
  expect((await command(page, 'takeDestination')).value).toMatchObject({ path: '/trust' });
  expect(desktop.recorded('protocol')).toEqual(['parapet']);

  await call(page, register, ADMIN);
  const access = { type: 'keys', accessKeyId: 'testing', secretAccessKey: 'testing' };
  expect(
    await call(page, connectAws, { access, detailed_value: { regions: ['us-east-1'] } }),
  ).toMatchObject({
    ok: true,
  });
  // Only the job thread's scan asks this much.
  await expect.poll(() => home.seen.length, { intervals: [100] }).toBeGreaterThan(10);
  expect(office.seen[0]?.target).toBe(new URL(origin).host);
  await desktop.quit();
  expect(readFileSync(join(dataDir, 'logs/main.log'), 'utf8')).toMatch(
    /^(?!.*planted).*A link named/s,
  );
  for (const server of [aws, office, home]) server.close();
});

test('on Windows: a link at a cold start, and the count laid over the taskbar button', async ({
  launchDesktop,
  dataDir,
}) => {
  const desktop = launchDesktop(
    { STAND_IN_PLATFORM: 'win32', STAND_IN_RESOURCES: dataDir },
    { args: ['parapet://open/assets'] },
  );
  const page = await desktop.page();
  expect((await command(page, 'takeDestination')).value).toMatchObject({ path: '/assets' });
  const { companyId } = (await call(page, register, ADMIN)).value.member;
  await storeBuckets(dataDir, companyId, { reports: { [PUBLIC_ACL]: 'fail' } });
  await command(page, 'catchUp');
  await expect
    .poll(() => desktop.recorded('overlay').at(-1), { intervals: [100] })
    .toEqual(['unread.png', expect.stringMatching(/^\d unread$/)]);
  expect(desktop.recorded('appUserModelId')).toEqual(['app.parapet.desktop']);
});
