import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import {
  connectHalcyon,
  getHalcyonStatus,
  syncHalcyon,
} from '../../src/shared/contract/halcyon.ts';
import { markNotifications } from '../../src/shared/contract/notifications.ts';
import { applyAsProvider, createClient } from '../../src/shared/contract/providers.ts';
import {
  BUILT_CLI,
  isolatedEnv,
  startBrowserServer,
  type BrowserServer,
} from '../support/browser-server.ts';
import { freePort } from '../support/free-port.ts';
import { HALCYON_LOGIN, halcyonAlert, startHalcyon } from '../support/halcyon/stand-in.ts';
import { NO_PROVIDERS } from '../support/no-providers.ts';
import { PUBLIC_ACL } from '../support/server-scans.ts';
import { signUpByApi } from './api-setup.ts';
import { test as base } from './desktop-fixtures.ts';
import { command, filesHolding, storeBuckets } from './desktop-support.ts';
import { expect } from './fixtures.ts';
import {
  ADMIN,
  button,
  closeDrawer,
  findingRow,
  logIn,
  openOpportunity,
  opportunityCards,
  overlay,
  toast,
} from './journey-steps.ts';

const BUCKET = 'bakery-secret-recipes';
const FAILS = { [PUBLIC_ACL]: 'fail' } as const;

/** A team server with a folder of its own, which comes back at the same address. */
const test = base.extend<{
  team: {
    dataDir: string;
    halcyon: Awaited<ReturnType<typeof startHalcyon>>;
    start: () => Promise<BrowserServer>;
  };
}>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern.
  team: async ({}, provide) => {
    const dataDir = await mkdtemp(join(tmpdir(), 'parapet-team-'));
    const serve = [process.execPath, BUILT_CLI, 'serve', '--port', String(await freePort())];
    const halcyon = await startHalcyon();
    const env = isolatedEnv(dataDir, {
      PARAPET_API_URLS: `${NO_PROVIDERS.PARAPET_API_URLS},HALCYON=${halcyon.url}`,
    });
    let running: BrowserServer | undefined;
    await provide({
      dataDir,
      halcyon,
      start: async () => (running = await startBrowserServer(serve, env)),
    });
    await running?.stop();
    await halcyon.close();
    await rm(dataDir, { recursive: true, force: true, maxRetries: 5 });
  },
});

const companyMode = (page: Page) => page.getByRole('region', { name: 'Company mode' });

test('an analyst reviews a never-opened client offline, and is told what happened meanwhile', async ({
  launchDesktop,
  keyring,
  dataDir,
  team,
  request,
}) => {
  const server = await team.start();
  const api = await signUpByApi({ request }, server);
  await api(applyAsProvider, {});
  const bakery = (await api(createClient, { name: 'Example Bakery' })).companyId;
  const garage = (await api(createClient, { name: 'Example Garage' })).companyId;
  await storeBuckets(team.dataDir, bakery, { [BUCKET]: FAILS, other: FAILS });
  const { id } = await api(connectHalcyon, HALCYON_LOGIN);
  await expect.poll(async () => (await api(getHalcyonStatus, { id })).fetchedAt).not.toBeNull();
  await api(markNotifications, { allRead: true });

  const first = launchDesktop(keyring.env);
  let page = await first.page();
  await button(page, 'Use a team server').click();
  await page.getByLabel('Server address').fill(`${new URL(server.origin).host}/dashboard`);
  await button(page, 'Test and connect').click();
  await expect(page.getByText(`Team server: ${server.origin}`)).toBeVisible();
  await logIn(page);
  const syncedAt = async () => (await command(page, 'getStatus')).value.team.syncedAt;
  await expect.poll(syncedAt).not.toBeNull();
  const attack = halcyonAlert('attack', { alertType: 'MaliciousFileEncryption' }, 0);
  team.halcyon.tenant.alerts.push(attack);
  await api(syncHalcyon, { id });
  const alerted = [
    { title: ADMIN.companyName, body: expect.stringContaining('1 new ransomware alert') },
  ];
  await expect.poll(() => first.recorded('notification')).toEqual(alerted);
  const alertedAt = Date.now();
  await command(page, 'catchUp');
  await expect.poll(syncedAt).toBeGreaterThan(alertedAt);
  await server.stop('SIGKILL');
  await first.quit();

  const second = launchDesktop(keyring.env);
  page = await second.page();
  await expect(page.getByRole('region', { name: 'Offline' })).toContainText(
    'Showing the copy from',
  );
  await page.getByRole('link', { name: 'Ransomware Protection' }).click();
  await page.getByRole('tab', { name: 'Alerts' }).click();
  await page.getByLabel('Triage status').selectOption('New');
  await expect(page.getByRole('row', { name: 'PC-ADA' })).toHaveText([
    /File encryption/,
    /Malicious executable/,
  ]);
  await page.getByRole('link', { name: 'Companies' }).click();
  await button(page, 'Example Bakery').click();
  await expect(companyMode(page)).toContainText('Example Bakery');
  await page.getByRole('link', { name: 'Cloud Security' }).first().click();
  await openOpportunity(page, PUBLIC_ACL);
  await overlay(page).getByRole('searchbox').fill('RECIPES');
  await expect(findingRow(page, 'other')).toBeHidden();
  await button(findingRow(page, BUCKET), 'Verify fix').click();
  await expect(toast(page, 'This needs the team server')).toBeVisible();
  await button(overlay(page), 'Fix It').click();
  await expect(overlay(page).getByText(`--bucket ${BUCKET}`).first()).toBeVisible();
  await closeDrawer(page);
  const inPage = await page.evaluate(() => JSON.stringify([localStorage, document.cookie]));

  await second.closeWindow();
  await storeBuckets(team.dataDir, garage, { invoices: FAILS });
  const back = await team.start();
  await second.wakeFromSleep();
  const told = [{ title: 'Example Garage', body: expect.stringContaining('1 new finding') }];
  await expect.poll(() => second.recorded('notification')).toEqual(told);
  await second.clickNotification();
  page = await second.page();
  await expect(findingRow(page, 'invoices')).toBeVisible();
  await closeDrawer(page);
  await expect(companyMode(page)).toContainText('Example Garage');
  await expect(page.getByRole('region', { name: 'Offline' })).toBeHidden();

  await back.stop('SIGKILL');
  await expect(page.getByRole('region', { name: 'Offline' })).toBeVisible();
  await storeBuckets(team.dataDir, garage, { invoices: FAILS, fine: { [PUBLIC_ACL]: 'pass' } });
  await expect(opportunityCards(page).first()).toContainText('1 of 1 failing');
  await team.start();
  await second.wakeFromSleep();
  await expect(opportunityCards(page).first()).toContainText('1 of 2 failing');
  await second.quit();
  expect([...first.recorded('notification'), ...second.recorded('notification')]).toEqual([
    ...alerted,
    ...told,
  ]);

  const secrets = Object.values(await keyring.entries());
  expect(secrets).toContainEqual(expect.stringMatching(/^parapet_/));
  const logs = [first.output(), second.output(), server.stderr(), back.stderr()].join();
  for (const secret of secrets) {
    expect(JSON.stringify([first.replies, second.replies]) + inPage + logs).not.toContain(secret);
    expect([...filesHolding(dataDir, secret), ...filesHolding(team.dataDir, secret)]).toEqual([]);
  }
  expect(filesHolding(dataDir, 'findings')).toContainEqual(expect.stringMatching(/^offline-/));
  expect(
    [BUCKET, 'Example Bakery', 'PC-ADA'].flatMap((text) => filesHolding(dataDir, text)),
  ).toEqual([]);
});
