// Needs Electron's binary, or a packaged app. The desktop workflow runs it on all three systems.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { _electron, chromium } from '@playwright/test';
import { findElectron } from '../../bin/launcher/electron.js';
import { getMember, register } from '../../src/shared/contract/auth.ts';
import { getDashboard } from '../../src/shared/contract/dashboard.ts';
import { isolatedEnv } from '../support/browser-server.ts';
import { freePort } from '../support/free-port.ts';
import { ensureMoto, startMoto } from '../support/moto.ts';
import { REPOSITORY } from '../support/peers.ts';
import { connectAws } from '../../src/shared/contract/aws.ts';
import { call } from './desktop-support.ts';
import { expect, test } from './fixtures.ts';
import { ADMIN } from './journey-steps.ts';

const { DISPLAY, WAYLAND_DISPLAY, PARAPET_PACKAGED_APP } = process.env;

const envOf = (dataDir: string, more = {}): Record<string, string> =>
  JSON.parse(JSON.stringify(isolatedEnv(dataDir, { DISPLAY, WAYLAND_DISPLAY, ...more })));

test.describe(() => {
  const executablePath = findElectron(REPOSITORY);
  test.skip(!executablePath, "Electron's binary is missing; install it with: npx install-electron");
  test.skip(process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY, 'there is no display');
  test.skip(process.getuid?.() === 0, 'Electron has no sandbox as root');

  test('the app outlives its window, and a link reopens it, in Electron', async ({ dataDir }) => {
    const env = envOf(dataDir);
    const app = await _electron.launch({
      executablePath,
      args: [REPOSITORY],
      env,
      chromiumSandbox: true,
    });
    try {
      const first = await app.firstWindow();
      await expect(first.getByRole('heading').first()).toBeVisible();
      await call(first, register, ADMIN);
      const closed = first.waitForEvent('close');
      await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close());
      await closed;

      const reopened = app.waitForEvent('window');
      const second = spawn(executablePath!, [REPOSITORY, 'parapet://open/dashboard'], {
        env,
        stdio: 'ignore',
      });
      expect(await once(second, 'exit')).toEqual([0, null]);
      const page = await reopened;
      await expect(page.getByRole('heading').first()).toBeVisible();
      expect(await call(page, getMember)).toMatchObject({ value: { email: ADMIN.email } });
    } finally {
      await app.close();
    }
    expect(readFileSync(join(dataDir, 'logs/server.log'), 'utf8')).toContain('Signed in.');
  });
});

// Its fuses keep `_electron` out, so this talks to the window alone.
if (PARAPET_PACKAGED_APP) {
  test('the packaged app starts its server and job thread from the archive', async ({
    dataDir,
  }) => {
    expect((await ensureMoto()).missing).toBeUndefined();
    const moto = await startMoto();
    const port = await freePort();
    // macOS would ask before it let a new program read the key that encrypts cookies.
    const flags = [`--remote-debugging-port=${port}`, '--use-mock-keychain'];
    const app = spawn(resolve(PARAPET_PACKAGED_APP), flags, {
      env: envOf(dataDir, { AWS_ENDPOINT_URL: moto.endpoint }),
      stdio: 'inherit',
    });
    const exited = once(app, 'exit');
    try {
      const devTools = `http://127.0.0.1:${port}`;
      await expect(() => fetch(`${devTools}/json/version`)).toPass({ timeout: 30_000 });
      const [context] = (await chromium.connectOverCDP(devTools)).contexts();
      const page = context!.pages()[0] ?? (await context!.waitForEvent('page'));
      await expect(page.getByRole('heading').first()).toBeVisible();
      await call(page, register, ADMIN);
      const access = { type: 'keys', accessKeyId: 'testing', secretAccessKey: 'testing' };
      await call(page, connectAws, { access, detailed_value: { regions: ['us-east-1'] } });
      await expect
        .poll(async () => (await call(page, getDashboard)).value.findings.failing, {
          timeout: 60_000,
        })
        .toBeGreaterThan(0);
    } finally {
      app.kill();
      await Promise.all([exited, moto.stop()]);
    }
  });
}
