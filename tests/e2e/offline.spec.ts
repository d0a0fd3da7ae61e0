import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { markNotifications } from '../../src/shared/contract/notifications.ts';
import { applyAsProvider, createClient } from '../../src/shared/contract/providers.ts';
import {
  BUILT_CLI,
  isolatedEnv,
  startBrowserServer,
  type BrowserServer,
} from '../support/browser-server.ts';
import { freePort } from '../support/free-port.ts';
import { PUBLIC_ACL } from '../support/server-scans.ts';
import { signUpByApi } from './api-setup.ts';
import { test as base } from './desktop-fixtures.ts';
import { command, filesHolding, storeBuckets } from './desktop-support.ts';
import { expect } from './fixtures.ts';
import {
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
const test = base.extend<{ team: { dataDir: string; start: () => Promise<BrowserServer> } }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern.
  team: async ({}, provide) => {
    const dataDir = await mkdtemp(join(tmpdir(), 'parapet-team-'));
    const serve = [process.execPath, BUILT_CLI, 'serve', '--port', String(await freePort())];
    let running: BrowserServer | undefined;
    await provide({
      dataDir,
      start: async () => (running = await startBrowserServer(serve, isolatedEnv(dataDir))),
    });
    await running?.stop();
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
  await api(markNotifications, { allRead: true });

  const first = launchDesktop(keyring.env);
  let page = await first.page();
  await button(page, 'Use a team server').click();
  await page.getByLabel('Server address').fill(`${new URL(server.origin).host}/dashboard`);
  await button(page, 'Test and connect').click();
  await expect(page.getByText(`Team server: ${server.origin}`)).toBeVisible();
  await logIn(page);
  await expect
    .poll(async () => (await command(page, 'getStatus')).value.team.syncedAt)
    .not.toBeNull();
  await server.stop('SIGKILL');
  await first.quit();

  const second = launchDesktop(keyring.env);
  page = await second.page();
  await expect(page.getByRole('region', { name: 'Offline' })).toContainText(
    'Showing the copy from',
  );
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
  expect([...first.recorded('notification'), ...second.recorded('notification')]).toEqual(told);

  const secrets = Object.values(await keyring.entries());
  expect(secrets).toContainEqual(expect.stringMatching(/^parapet_/));
  const logs = [first.output(), second.output(), server.stderr(), back.stderr()].join();
  for (const secret of secrets) {
    expect(JSON.stringify([first.replies, second.replies]) + inPage + logs).not.toContain(secret);
    expect([...filesHolding(dataDir, secret), ...filesHolding(team.dataDir, secret)]).toEqual([]);
  }
  expect(filesHolding(dataDir, 'findings')).toContainEqual(expect.stringMatching(/^offline-/));
  expect([BUCKET, 'Example Bakery'].flatMap((text) => filesHolding(dataDir, text))).toEqual([]);
});
