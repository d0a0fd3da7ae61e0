import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { CALL_CHANNEL, COMMAND_CHANNEL } from '../../src/shared/bridge.ts';
import { getMember, logIn, logOut, register } from '../../src/shared/contract/auth.ts';
import { getAwsRoleTemplate } from '../../src/shared/contract/aws.ts';
import { getDashboard } from '../../src/shared/contract/dashboard.ts';
import { IPC_BINDING } from '../support/electron-stand-in/sandbox.ts';
import { PUBLIC_ACL } from '../support/server-scans.ts';
import { test } from './desktop-fixtures.ts';
import { bridgeCall, call, command, filesHolding, storeBuckets } from './desktop-support.ts';
import { expect } from './fixtures.ts';
import { ADMIN } from './journey-steps.ts';

const SIGNED_IN = { ok: true, value: { email: ADMIN.email } };
const failure = (code: string) => ({ ok: false, error: { code } });

/** A link that the page shows, pressed as a user would. */
async function clickLink(page: Page, attributes: Record<string, string>) {
  await page.evaluate((properties) => {
    const link = Object.assign(document.createElement('a'), properties, { text: 'test link' });
    link.style.cssText = 'position: fixed; top: 0; left: 0; z-index: 9999999';
    link.id = 'test-link';
    document.getElementById(link.id)?.remove();
    document.body.append(link);
  }, attributes);
  await page.getByText('test link').click({ noWaitAfter: true });
}

test('the token and the vault key are in the keychain and nowhere else', async ({
  launchDesktop,
  keyring,
  dataDir,
}) => {
  const desktop = launchDesktop(keyring.env);
  const page = await desktop.page();
  await call(page, register, ADMIN);
  expect(await call(page, getMember)).toMatchObject(SIGNED_IN);
  expect(await page.context().cookies()).toEqual([]);
  expect(await desktop.quit()).toBe(0);

  const secrets = await keyring.entries();
  expect(Object.keys(secrets).sort()).toEqual(['session.token', 'vault.key']);
  for (const secret of Object.values(secrets)) {
    expect(JSON.stringify(desktop.replies) + desktop.output()).not.toContain(secret);
    expect(filesHolding(dataDir, secret)).toEqual([]);
  }

  const reopened = await launchDesktop(keyring.env).page();
  expect(await call(reopened, getMember)).toMatchObject(SIGNED_IN);
  await call(reopened, logOut);
  expect(Object.keys(await keyring.entries())).toEqual(['vault.key']);
});

test('a locked keychain stops the start and costs no key', async ({ launchDesktop, keyring }) => {
  const first = launchDesktop(keyring.env);
  await call(await first.page(), register, ADMIN);
  await first.quit();
  const secrets = await keyring.entries();

  await keyring.lock();
  const shown: string[] = [];
  const locked = launchDesktop(keyring.env, {
    onDialog({ detail, buttons }) {
      expect(buttons).toEqual(['Try again', 'Quit']);
      return shown.push(detail) === 1 ? 'Try again' : 'Quit';
    },
  });
  expect(await locked.exitCode).toBe(2);
  expect(shown).toEqual(Array(2).fill(expect.stringContaining('Unlock your keychain')));

  await keyring.unlock();
  expect(await call(await launchDesktop(keyring.env).page(), getMember)).toMatchObject(SIGNED_IN);
  expect(await keyring.entries()).toEqual(secrets);
});

test('an emptied keychain costs a reconnection, and no findings', async ({
  launchDesktop,
  keyring,
  dataDir,
}) => {
  const first = launchDesktop(keyring.env);
  const { companyId } = (await call(await first.page(), register, ADMIN)).value.member;
  const key = Buffer.from((await keyring.entries())['vault.key']!, 'base64');
  await storeBuckets(dataDir, companyId, { reports: { [PUBLIC_ACL]: 'fail' } }, key);
  // The embedded server's poll does not hear of another process's write.
  await command(await first.page(), 'catchUp');
  await expect.poll(() => first.recorded('notification')).toHaveLength(1);
  await first.quit();

  const shown: string[] = [];
  const answering = (label: string) => ({
    onDialog: ({ detail }: { detail: string }) => (shown.push(detail), label),
  });
  expect(await launchDesktop(undefined, answering('Quit')).exitCode).toBe(2);
  await keyring.empty();
  const desktop = launchDesktop(keyring.env, answering('Use a new key'));
  const page = await desktop.page();
  expect(shown).toEqual([
    expect.stringContaining('there is none running'),
    expect.stringContaining('it is not in the keychain'),
  ]);

  await call(page, logIn, { email: ADMIN.email, password: ADMIN.password });
  await expect
    .poll(async () => (await call(page, getDashboard)).value.sources[0].error)
    .toMatchObject({ needsReconnect: true });
  expect((await call(page, getDashboard)).value.findings.failing).toBe(1);
  expect((await command(page, 'getStatus')).value.secretStore).toBe('keychain');
  await expect
    .poll(() => desktop.recorded('notification'))
    .toMatchObject([{ body: expect.stringContaining('can no longer be scanned') }]);
});

test("browser mode opens the desktop's folder with the desktop's key", async ({
  launchDesktop,
  startServer,
  keyring,
  dataDir,
}) => {
  const desktop = launchDesktop(keyring.env);
  await call(await desktop.page(), register, ADMIN);
  await desktop.quit();

  await (await startServer(keyring.env)).stop();
  await keyring.lock();
  await expect(startServer(keyring.env)).rejects.toThrow('Unlock your keychain');
  expect(existsSync(join(dataDir, 'vault.key'))).toBe(false);
});

test('the bridge takes only its own routes and commands, from the top frame', async ({
  launchDesktop,
}) => {
  const page = await launchDesktop().page();
  await call(page, register, ADMIN);
  expect(await page.evaluate(() => Object.keys((window as any).parapet))).toEqual([
    'call',
    'cancel',
    'upload',
    'command',
    'subscribe',
  ]);
  expect(await call(page, 'GET /api/openapi.json')).toMatchObject(failure('NOT_FOUND'));

  expect(await command(page, 'constructor')).toMatchObject(failure('NOT_FOUND'));
  expect(await command(page, 'setPreferences', { server: 'https://127.0.0.1:9' })).toMatchObject(
    failure('INVALID_INPUT'),
  );

  const attached = page.waitForEvent('frameattached');
  await page.evaluate(() => document.body.append(document.createElement('iframe')));
  const overRawIpc = ([binding, channel, ...sent]: any[]) =>
    (window as any)[binding]('invoke', channel, sent);
  const message = [IPC_BINDING, CALL_CHANNEL, bridgeCall(getMember)];
  expect(await page.evaluate(overRawIpc, message)).toMatchObject(SIGNED_IN);
  expect(await (await attached).evaluate(overRawIpc, message)).toMatchObject(failure('FORBIDDEN'));
  const order = [IPC_BINDING, COMMAND_CHANNEL, 'getStatus', {}];
  expect(await page.evaluate(overRawIpc, order)).toMatchObject({ value: { secretStore: 'file' } });
  expect(await (await attached).evaluate(overRawIpc, order)).toMatchObject(failure('FORBIDDEN'));
});

test('the window stays in the app, and https links go to the browser', async ({
  launchDesktop,
}) => {
  const desktop = launchDesktop();
  const page = await desktop.page();
  await expect(page.getByRole('heading').first()).toBeVisible();
  await clickLink(page, { href: 'http://127.0.0.1:9/plain' });
  await clickLink(page, { href: 'https://127.0.0.1:9/same-window' });
  await clickLink(page, { href: 'https://127.0.0.1:9/new-window', target: '_blank' });
  await expect
    .poll(() => desktop.recorded('openExternal'))
    .toEqual(['https://127.0.0.1:9/same-window', 'https://127.0.0.1:9/new-window']);
  await expect(page.getByRole('heading').first()).toBeVisible();

  const blocked = await page.evaluate(() => {
    const violation = new Promise((resolve) =>
      document.addEventListener('securitypolicyviolation', (event) => resolve(event.blockedURI)),
    );
    return fetch('http://127.0.0.1:9/').catch(() => violation);
  });
  expect(blocked).toBe('http://127.0.0.1:9/');
});

test('the page can save a file and copy text, and has no other permission', async ({
  launchDesktop,
}) => {
  const desktop = launchDesktop();
  const page = await desktop.page();
  await call(page, register, ADMIN);

  const principalArn = 'arn:aws:iam::123456789012:root';
  const href = await page.evaluate(
    async (sent) => {
      const { value } = await (window as any).parapet.call(sent);
      return URL.createObjectURL(new Blob([value.content]));
    },
    bridgeCall(getAwsRoleTemplate, { principalArn }),
  );
  const download = page.waitForEvent('download');
  await clickLink(page, { href, download: 'role.yaml' });
  expect(readFileSync(await (await download).path(), 'utf8')).toContain(principalArn);
  await expect
    .poll(() => desktop.recorded('saveDialog'))
    .toMatchObject([
      {
        defaultPath: expect.stringMatching(/downloads.role\.yaml$/),
        filters: [{ extensions: ['yaml'] }],
      },
    ]);

  await page.evaluate(() => navigator.clipboard.writeText('copied text'));
  await page.context().grantPermissions(['clipboard-read']);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('copied text');

  expect(await desktop.isPermitted('clipboard-sanitized-write', 'app://ui/')).toEqual([true, true]);
  for (const [permission, url] of [
    ['clipboard-sanitized-write', 'app://other/'],
    ['clipboard-read', 'app://ui/'],
    ['media', 'app://ui/'],
  ] as const) {
    expect(await desktop.isPermitted(permission, url)).toEqual([false, false]);
  }
});

test('the server comes back after a crash, and outlives the window but not the app', async ({
  launchDesktop,
}) => {
  const desktop = launchDesktop();
  const page = await desktop.page();
  await call(page, register, ADMIN);

  process.kill(desktop.recorded('fork')[0] as number, 'SIGKILL');
  await expect.poll(() => desktop.recorded('fork')).toHaveLength(2);
  expect(await call(page, getMember)).toMatchObject(SIGNED_IN);

  await desktop.closeWindow();
  const second = launchDesktop();
  expect(await second.exitCode).toBe(0);
  expect(second.recorded('fork')).toEqual([]);
  expect(await call(await desktop.page(), getMember)).toMatchObject(SIGNED_IN);
  expect(desktop.recorded('focus')).toHaveLength(2);
  expect(await desktop.quit()).toBe(0);
  expect(() => process.kill(desktop.recorded('fork')[1] as number, 0)).toThrow('ESRCH');
});

test('says why the server cannot start, and starts once that is put right', async ({
  launchDesktop,
  dataDir,
}) => {
  const obstacle = join(dataDir, 'parapet.sqlite');
  mkdirSync(obstacle);
  const shown: string[] = [];
  const desktop = launchDesktop(undefined, {
    onDialog({ detail }) {
      shown.push(detail);
      rmSync(obstacle, { recursive: true });
      return 'Try again';
    },
  });
  expect(await call(await desktop.page(), register, ADMIN)).toMatchObject({ ok: true });
  expect(shown).toEqual([expect.stringContaining('unable to open database file')]);
  expect(shown[0]).toContain(dataDir);
});
