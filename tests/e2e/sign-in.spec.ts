import type { Page } from '@playwright/test';
import { saveOAuthApp } from '../../src/shared/contract/oauth.ts';
import { startAzure } from '../support/azure/stand-in.ts';
import { startMs365 } from '../support/ms365/stand-in.ts';
import { user } from '../support/ms365/tenant.ts';
import { CLIENT_IDS, startOAuth } from '../support/oauth.ts';
import { startSlack } from '../support/slack/stand-in.ts';
import { member } from '../support/slack/workspace.ts';
import { signUpByApi } from './api-setup.ts';
import { test as desktopTest } from './desktop-fixtures.ts';
import { button, overlay, register, toast } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

async function startVendors() {
  const [microsoft, slack] = [await startOAuth('microsoft'), await startOAuth('slack')];
  const graph = await startMs365({ acceptsToken: (token) => microsoft.live.has(token) });
  const [workspace, azure] = [await startSlack(), await startAzure()];
  graph.tenant.users.push(user('lee', { accountEnabled: false }));
  workspace.workspace.members.push(member('lee'), member('temp'));
  return {
    microsoft,
    env: {
      PARAPET_SIGN_IN_URLS: `microsoft=${microsoft.url},slack=${slack.url}`,
      PARAPET_API_URLS: `MS365=${graph.url},SLACK=${workspace.url},AZURE=${azure.url}`,
    },
    [Symbol.asyncDispose]: async () => {
      await Promise.all([microsoft, slack, graph, workspace, azure].map((each) => each.close()));
    },
  };
}

async function popupOf(page: Page, open: () => Promise<unknown>) {
  const opened = page.waitForEvent('popup');
  await open();
  const popup = await opened;
  await popup.getByRole('link', { name: 'Allow' }).waitFor();
  return popup;
}

test('from no OAuth app to people joined across Microsoft 365 and Slack', async ({
  page,
  startServer,
}) => {
  await using vendors = await startVendors();
  const server = await startServer(vendors.env);
  const api = await signUpByApi(page, server);
  await page.goto(`${server.origin}/saasSecurity`);
  await page.getByRole('button', { name: /^Connect Microsoft 365/ }).click();
  await expect(overlay(page)).toContainText(
    `http://localhost:${new URL(server.origin).port}/oauth/callback/microsoft`,
  );
  await page.getByLabel('Client ID').fill(CLIENT_IDS.microsoft.replace('0', '9'));
  await button(page, 'Test and save').click();
  await expect(overlay(page)).toContainText(
    "Microsoft does not accept the app's client id or secret.",
  );
  await page.getByLabel('Client ID').fill(CLIENT_IDS.microsoft);
  await button(page, 'Test and save').click();
  await expect(overlay(page)).toContainText('Lists your users, groups, domains');
  await expectAccessible(page);

  await (
    await popupOf(page, () => button(page, 'Sign in with Microsoft').click())
  )
    .getByText('Deny')
    .click();
  await expect(overlay(page)).toContainText('access was not granted');
  await (await popupOf(page, () => button(page, 'Try again').click())).close();
  await expect(overlay(page)).toContainText('The sign-in window was closed.');
  await (await popupOf(page, () => button(page, 'Try again').click())).getByText('Allow').click();
  await expect(page.getByRole('heading', { name: 'Priorities' })).toBeVisible();

  await api(saveOAuthApp, { vendor: 'slack', reach: 'server', clientId: CLIENT_IDS.slack });
  await (
    await popupOf(page, () => page.goto(`${server.origin}/slack/install`))
  )
    .getByText('Allow')
    .click();
  await expect(toast(page, 'Slack account saved')).toBeVisible();

  await page.getByRole('link', { name: 'Identity & Access' }).click();
  const users = page.getByRole('table', { name: 'Users' });
  await expect(users.getByRole('row', { name: /Lee/ }).getByLabel('Slack')).toBeVisible();
  await page.getByLabel('Search users...').fill('nobody');
  await expect(page.getByText('No users found matching "nobody"')).toBeVisible();
  await page.getByLabel('Search users...').fill('temp@');
  await button(page, 'Temp').click();
  await button(page, 'View Detail').click();
  await expect(overlay(page)).toContainText('Find the owner of accounts that are in no directory');
  await button(page, 'Link the Slack account Temp to someone').click();
  await page.getByRole('radio', { name: /^Cy/ }).check();
  await button(page, 'Link').click();
  await expect(page.getByRole('dialog', { name: 'Cy' })).toContainText('Linked by hand');
  await expectAccessible(page);
  await button(page, 'Back').click();
  await page.getByRole('tab', { name: 'Suspended Users' }).click();
  await button(page, 'Card view').click();
  await button(page, 'Lee').click();
  await button(page, 'Hide user').click();
  await expect(page.getByText('No users available')).toBeVisible();
});

test('Azure subscriptions are chosen after the sign-in, and their assets given an owner', async ({
  page,
  startServer,
}) => {
  await using vendors = await startVendors();
  const server = await startServer(vendors.env);
  const api = await signUpByApi(page, server);
  await api(saveOAuthApp, { vendor: 'microsoft', reach: 'server', clientId: CLIENT_IDS.microsoft });
  await page.goto(`${server.origin}/management?tab=entities`);
  await button(page, 'New entity').click();
  await page.getByLabel('Name').fill('Payments');
  await button(page, 'Save').click();
  await expect(page.getByRole('list', { name: 'Entities' })).toContainText('0 assets');

  await page.goto(`${server.origin}/assets?connect=AZURE`);
  await (
    await popupOf(page, () => button(page, 'Sign in with Microsoft').click())
  )
    .getByText('Allow')
    .click();
  await page.getByRole('group', { name: 'subscriptions' }).getByRole('checkbox').first().check();
  await button(page, 'Connect 1').click();
  await page.getByLabel('Select this page').check();
  await button(page, 'Assign').click();
  await page.getByLabel('Add to entity').selectOption('Payments');
  await page.getByLabel('Owner', { exact: true }).fill('Platform team');
  await button(page, 'Save').click();
  const row = page.getByRole('table', { name: 'Assets' }).getByRole('row').nth(1);
  await expect(row).toContainText('PaymentsPlatform team--');
  const download = page.waitForEvent('download');
  await button(page, 'Export CSV').click();
  expect((await download).suggestedFilename()).toMatch(/^assets-.*\.csv$/);
  await row.getByRole('link').click();
  await expect(overlay(page)).toContainText('Assigned ownerPlatform team');
});

desktopTest(
  'the desktop signs in through its own window or the browser, and the page sees no token',
  async ({ launchDesktop }) => {
    await using vendors = await startVendors();
    const desktop = launchDesktop(vendors.env);
    const page = await desktop.page();
    await register(page);
    await page.getByRole('button', { name: /^Connect Microsoft 365/ }).click();
    await page.getByLabel('Client ID').fill(CLIENT_IDS.microsoft);
    await button(page, 'Test and save').click();
    await button(page, 'Sign in with Microsoft').click();
    await (await desktop.signInWindow()).page.getByText('Allow').click();
    await expect(toast(page, 'Microsoft 365 account saved')).toBeVisible();

    await button(page, 'Connectors').click();
    await button(page, 'Change access').click();
    await button(page, 'Use my browser instead').click();
    await expect.poll(() => desktop.recorded('openExternal')).toHaveLength(1);
    await fetch(await vendors.microsoft.signIn(desktop.recorded('openExternal')[0]));
    await expect(toast(page, 'Re-authorization completed successfully!')).toBeVisible();
    const seen = (await page.content()) + desktop.output();
    expect(vendors.microsoft.issued).toHaveLength(4);
    expect(vendors.microsoft.issued.filter((token) => seen.includes(token))).toEqual([]);
  },
);
