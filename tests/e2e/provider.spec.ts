import type { Page } from '@playwright/test';
import { visitSample } from '../../src/shared/contract/sample.ts';
import { mailpit, startMailpit } from '../support/mailpit.ts';
import { apiOf, signUpByApi } from './api-setup.ts';
import { ADMIN, button, overlay, toast } from './journey-steps.ts';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './screens-support.ts';

const PROVIDER = { ...ADMIN, companyName: 'Example Security' };
const CLIENT = { ...ADMIN, companyName: 'Example Bakery', email: 'owner@bakery.example' };

const modeBanner = (page: Page) => page.getByRole('region', { name: 'Company mode' });
const clientNames = (page: Page) =>
  page.getByRole('table', { name: 'Clients' }).locator('tbody td:first-child button');

async function switchTo(page: Page, search: string) {
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('combobox', { name: 'Go to' })).toBeFocused();
  await page.keyboard.type(search);
  await expect(overlay(page).getByRole('option', { name: search })).toBeVisible();
  await page.keyboard.press('Enter');
}

async function addClients(page: Page, way: string) {
  await button(page, 'Add clients').click();
  await page.getByRole('menuitem', { name: way }).click();
}

test('a provider takes on clients three ways, and loses one that removes it', async ({
  page,
  browser,
  startServer,
}) => {
  test.skip(!mailpit.path, 'Mailpit is not installed.');
  const mail = await startMailpit();
  const owner = await browser.newPage({ reducedMotion: 'reduce' });
  try {
    const server = await startServer(mail.env);
    const { origin } = server;
    await signUpByApi(page, server, { account: PROVIDER, mail });
    await signUpByApi(owner, server, { account: CLIENT, mail });

    await page.goto(`${origin}/companies`);
    await button(page, 'Apply as a service provider').click();
    await button(page, 'Create a client').click();
    await page.getByLabel('Company Name').fill('Example Garage');
    await button(page, 'Create').click();
    await button(page, 'Done').click();

    await addClients(page, 'Import from CSV');
    const choose = (name: string, buffer: Buffer) =>
      page.getByLabel('Client list').setInputFiles({ name, buffer, mimeType: 'text/csv' });
    await choose('clients.xlsx', Buffer.from('PK'));
    await expect(overlay(page)).toContainText('clients.xlsx is a workbook');
    const list =
      'Our clients\r\n\r\nFIRMA;E-MAIL\r\nCafé Example;it@cafe.example\r\nexample garage;\r\nTypo;it@\r\n';
    await choose('clients.csv', Buffer.from(list, 'latin1'));
    await expect(overlay(page).getByRole('listitem')).toHaveText([
      /Row 5.*Already a client/,
      /Row 6.*not one correct address/,
      /Row 4.*Café Example/,
    ]);
    await expectAccessible(page);
    await button(page, 'Import 1 client').click();
    await button(page, 'Done').click();
    expect((await mail.next('it@cafe.example')).text).toContain('Café Example');

    await addClients(page, 'Invite a company');
    await expect(overlay(page)).toContainText('Nobody else can reach this server.');
    await page.getByLabel('Email of its admin').fill(CLIENT.email);
    await button(page, 'Invite').click();
    await expect(page.getByRole('list', { name: 'Invites' })).toContainText('Pending');
    const invite = await mail.next(CLIENT.email, /Example Security/);
    await owner.goto(new URL('/setting?tab=provider', invite.link).href);
    const providers = owner.getByRole('list', { name: 'Service providers' });
    await button(providers, 'Accept').click();
    await expect(button(providers, 'Remove Example Security')).toBeVisible();

    await page.getByRole('tab', { name: /^Clients/ }).click();
    await expect(clientNames(page)).toHaveText([
      'Café Example',
      'Example Bakery',
      'Example Garage',
    ]);
    await button(page, 'Actions for Example Garage').click();
    await page.getByRole('menuitem', { name: 'Remove client' }).click();
    await button(page, 'Delete client').click();
    await expect(overlay(page)).toContainText('Tick this to go on.');
    await page.getByLabel('Delete Example Garage and its data').check();
    await button(page, 'Delete client').click();
    await expect(clientNames(page)).toHaveCount(2);

    await button(page, 'Café Example').click();
    await expect(modeBanner(page)).toContainText('Café Example');
    await expect(page.getByRole('link', { name: /^(Settings|Companies)$/ })).toHaveCount(0);
    await button(page, 'Exit Company Mode').click();
    await expect(page).toHaveURL(`${origin}/companies`);
    await switchTo(page, 'Bakery');
    await expect(modeBanner(page)).toContainText('Example Bakery');
    await page.goto(origin);
    await expect(modeBanner(page)).toContainText('Example Bakery');

    await button(providers, 'Remove Example Security').click();
    await button(overlay(owner), 'Remove').click();
    await expect(toast(page, 'You no longer have access to Example Bakery.')).toBeVisible();
    await expect(page).toHaveURL(`${origin}/companies`);
    await expect(clientNames(page)).toHaveText(['Café Example']);
  } finally {
    await owner.close();
    await mail.stop();
  }
});

test("the sample's portfolio leads into each client, and none shows inside another", async ({
  page,
  server,
}) => {
  const { origin } = server;
  await apiOf(page.request, server)(visitSample, {});
  await page.goto(`${origin}/companies`);
  await expect(clientNames(page).first()).toHaveText('Example Dental');
  await expectAccessible(page);
  await button(page, 'Actions for Mock Medical').click();
  await page.getByRole('menuitem', { name: 'Assign analysts' }).click();
  await overlay(page).getByLabel('Guest').check();
  await button(page, 'Save').click();
  await page.getByLabel('My clients').check();
  await page.getByLabel('Search clients').fill('al');
  await expect(page).toHaveURL(/mine=yes&q=al$/);
  await page.reload();
  await expect(clientNames(page)).toHaveText([
    'Example Dental',
    'Notional Nurseries',
    'Mock Medical',
    'Lorem Legal',
  ]);
  await button(page, 'Scan 4 clients').click();
  await expect(toast(page, 'Started scanning 4 accounts of 4 clients.')).toBeVisible();

  await page.goto(`${origin}/companies?view=rules`);
  const rule = page
    .getByRole('listitem')
    .filter({ hasText: 'Require MFA for console users: 5 clients' });
  await expect(rule).toContainText('1 not checked:Notional Nurseries');
  await button(rule, 'Example Dental').click();
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(overlay(page)).toContainText('web-agency');
  await expect(overlay(page).getByText('Example Dental')).toBeInViewport();

  // One answer of the first client is held until the second is on screen.
  const held = Promise.withResolvers<void>();
  await page.route('**/opportunity/verify', (route) => held.promise.then(() => route.continue()));
  await button(overlay(page), 'Verify fix').first().click();
  await page.evaluate(() => {
    new MutationObserver(() => {
      const text = document.body.textContent + location.search;
      const banner = document.querySelector('[aria-label="Company mode"]')?.textContent;
      if (
        banner?.includes('Unreal') &&
        /000000000101|web-agency|Grade C|Still failing|opportunity=/.test(text)
      ) {
        document.body.dataset.leaked = text;
      }
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
  });
  await switchTo(page, 'Unreal');
  await expect(modeBanner(page)).toContainText('Unreal UtilitiesSample');
  const answered = page.waitForResponse('**/opportunity/verify');
  held.resolve();
  await answered;
  await expect(page.getByText('Grade A+')).toBeVisible();
  await expectAccessible(page);
  expect(await page.locator('body').getAttribute('data-leaked')).toBeNull();

  await page.goBack();
  await expect(overlay(page)).toContainText('Example Dental');
  await page.goBack();
  await expect(rule).toBeVisible();
  await expect(modeBanner(page)).toBeHidden();
  await expectNoSidewaysScroll(page);
});
