import type { Page } from '@playwright/test';
import {
  ADMIN,
  assetTab,
  button,
  closeDrawer,
  exploreSample,
  openCloudSecurity,
  opportunityCards,
  overlay,
  register,
  toast,
} from './journey-steps.ts';
import {
  changeAnswer,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  test,
} from './screens-support.ts';

const sampleBanner = (page: Page) => page.getByRole('region', { name: 'Sample', exact: true });
const rows = (page: Page) => page.getByRole('tabpanel').getByRole('listitem');

test.beforeEach(async ({ page, server }) => {
  await page.goto(server.url);
});

async function openFirstOpportunity(page: Page) {
  await exploreSample(page);
  await openCloudSecurity(page);
  await opportunityCards(page).first().getByRole('link').click();
  await expect(rows(page).first()).toBeVisible();
}

test('a guest is led from the sample to an account, which keeps its own sample apart', async ({
  page,
}) => {
  await exploreSample(page);
  await expect(sampleBanner(page)).toBeVisible();
  await button(page, 'Connectors').click();
  await button(page, 'Connect AWS').click();
  await button(
    page.getByRole('dialog', { name: 'This is the sample company' }),
    'Create your account',
  ).click();
  await register(page);
  await expect(page.getByText('Time to do some chores!')).toBeVisible();
  await expect(sampleBanner(page)).toBeHidden();

  await exploreSample(page);
  await page.reload();
  await button(sampleBanner(page), 'Back to my company').click();
  await expect(page.getByRole('navigation')).toContainText(ADMIN.companyName);
  await expect(page.getByText('Time to do some chores!')).toBeVisible();

  await exploreSample(page);
  await button(page, 'Remove sample').click();
  await button(overlay(page), 'Remove').click();
  await expect(page.getByText('Time to do some chores!')).toBeVisible();
  await page.goto(new URL('/mock', page.url()).href);
  await expect(button(page, 'Explore the sample company')).toBeVisible();
  await expect(button(page, 'Remove sample')).toBeHidden();
});

test('filters, search and paging narrow the list, and survive a reload', async ({ page }) => {
  await exploreSample(page);
  await page.getByRole('link', { name: 'Fix immediately', exact: true }).click();
  const cards = opportunityCards(page);
  await expect(cards.first()).toContainText('#1');
  await expect(cards.filter({ hasNotText: 'Fix immediately' })).toHaveCount(0);

  await button(page, 'Filter (1)').click();
  await overlay(page).getByLabel('Fix immediately').uncheck();
  await overlay(page).getByLabel('Fix within a month').check();
  await page.reload();
  await expect(overlay(page).getByLabel('Fix within a month')).toBeChecked();
  await button(overlay(page), 'Reset Filter').click();
  await closeDrawer(page);
  await expect(cards).toHaveCount(25);
  await button(page, 'Next page').first().click();
  await expect(cards.first()).toContainText('#26');
  await page.getByRole('button', { name: /^\d+ not checked$/ }).click();
  await expect(page.getByRole('list', { name: 'Not checked' })).toBeInViewport();

  await page.getByRole('tab', { name: 'Closed' }).click();
  await expect(cards.first()).toContainText('Closed');
  await expect(page.getByRole('list', { name: 'Not checked' })).toBeHidden();

  await page.getByRole('searchbox').fill('no rule has these words');
  await expect(page.getByText('No opportunities match')).toBeVisible();
  await button(page, 'Reset Filter').click();
  await expect(page.getByRole('searchbox')).toHaveValue('');

  await button(page, 'Source').click();
  const sources = page.getByRole('group', { name: 'Source accounts' }).getByRole('checkbox');
  for (const source of await sources.all()) await source.uncheck();
  await expect(page.getByRole('tab', { name: 'Open (0)' })).toBeVisible();

  await page.goto(`${page.url()}&opportunity=gone`);
  await expect(overlay(page)).toContainText('This opportunity is not here');
});

test('accepting every asset closes the opportunity, and restoring opens it', async ({ page }) => {
  await openFirstOpportunity(page);
  await expect(button(page, 'Accept')).toBeDisabled();
  await page.getByLabel('Select all').check();
  await button(page, 'Accept').click();
  await page.getByLabel('Expiry date').fill('2020-01-01');
  await button(page, 'Submit').click();
  await expect(overlay(page).getByText('Exemption Reason is required!')).toBeVisible();
  await expect(overlay(page).getByText('Choose today or a later day.')).toBeVisible();

  const nextYear = new Date().getFullYear() + 1;
  await page.getByLabel('Why is the risk acceptable').fill('<b>Meant</b> to be so');
  await page.getByLabel('Expiry date').press('Backspace');
  await button(page, 'Submit').click();
  await expect(overlay(page).getByText('Finish the date, or clear it.')).toBeVisible();
  await page.getByLabel('Expiry date').fill(`${nextYear}-06-15`);
  await button(page, 'Submit').click();
  await expect(page.getByText('All assets have been remediated or made exemptions.')).toBeVisible();
  await expect(overlay(page).getByText('Closed', { exact: true })).toBeVisible();

  await assetTab(page, 'Exemptions').click();
  const exempted = rows(page)
    .filter({ hasText: `Expires 15/06/${nextYear} 23:59` })
    .first();
  await exempted.getByRole('button', { name: 'is exempted' }).click();
  await expect(page.getByText('Exemption Reason: <b>Meant</b> to be so')).toBeVisible();
  await page.keyboard.press('Escape');
  await exempted.getByRole('checkbox').check();
  await button(page, 'Restore').click();
  await expect(toast(page, 'The selected assets have been restored')).toBeVisible();
  await expect(assetTab(page, 'Non-Compliant')).toHaveText(/\(1\)/);
  await expect(overlay(page).getByText('Closed', { exact: true })).toBeHidden();
});

test('the fix can be copied, voted on and reported', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openFirstOpportunity(page);
  await button(overlay(page), 'Fix It').click();
  await button(page, 'Copy Command line').first().click();
  await expect(button(page, 'Copied')).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toBe(await page.locator('pre').first().textContent());

  await button(page, 'Like: 0').click();
  await expect(button(page, 'Like: 1')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Dislike: 0').click();
  await expect(button(page, 'Dislike: 1')).toHaveAttribute('aria-pressed', 'true');
  await expect(button(page, 'Like: 0')).toHaveAttribute('aria-pressed', 'false');

  await button(page, 'Report Issue').click();
  await page.getByLabel('What is wrong or missing?').focus();
  await page.keyboard.press('Tab');
  await expect(overlay(page).getByText('Report Issue is required!')).toBeVisible();
  await page.getByLabel('What is wrong or missing?').fill('Step 2 has moved.');
  await button(page, 'Submit').click();
  await expect(toast(page, 'Thank you for your feedback!')).toBeVisible();

  await button(overlay(page), 'Verify fix').click();
  await expect(toast(page, /^Still failing/)).toBeVisible();
});

test('the keyboard goes down through the drawers and comes back to where it was', async ({
  page,
}) => {
  await exploreSample(page);
  const title = page.getByRole('list', { name: 'What to fix next' }).getByRole('link').first();
  await title.press('Enter');
  const detail = page.getByRole('link', { name: 'View Detail' }).first();
  await expect(detail).toBeVisible();
  for (let presses = 0; presses < 16; presses++) {
    if (await detail.evaluate((link) => link === document.activeElement)) break;
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press('Enter');
  await expect(page.getByText('What is this?')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(detail).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(title).toBeFocused();
});

test('a failed load offers Retry, and a server that goes away leaves the old data up', async ({
  page,
  server,
}) => {
  await page.clock.install();
  await changeAnswer(page, '**/v1/dashboard', ({ grade }) =>
    Object.assign(grade, { letter: 'B', atBest: true, label: 'B at best', isStale: true }),
  );
  await page.route('**/v1/opportunities', (route) => route.abort());
  await exploreSample(page);
  await expect(page.getByRole('region', { name: 'Grade' })).toContainText(/Stale.*B at best/);

  await page.getByRole('link', { name: 'See all' }).click();
  await expect(page.getByRole('region', { name: 'Grade' })).toBeHidden();
  await expect(page.getByRole('main')).toContainText('The Parapet server cannot be reached.');
  await page.unrouteAll();
  // A chart that cannot be loaded must not take the list with it.
  await page.route('**/donut-plot-*.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'throw new Error()' }),
  );
  await button(page, 'Retry').click();
  await expect(opportunityCards(page)).toHaveCount(25);

  await server.stop();
  await page.clock.fastForward('00:10');
  await expect(page.getByRole('region', { name: 'Out of date' })).toContainText(
    'cannot be reached',
  );
  await button(opportunityCards(page).first(), 'Fix It').click();
  await expect(toast(page, 'cannot be reached')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.getByRole('tab', { name: 'Closed' }).click();
  await expect(opportunityCards(page).first()).toContainText('Closed');
});

for (const [name, colorScheme, width] of [
  ['light', 'light', 1360],
  ['dark, on a phone', 'dark', 390],
] as const) {
  test(
    `every screen is accessible and fits: ${name}`,
    { tag: colorScheme === 'light' ? '@long' : [] },
    async ({ page }) => {
      const check = async () => {
        await expectAccessible(page);
        await expectNoSidewaysScroll(page);
      };
      const checkOverlay = async (text: string) => {
        await expect(overlay(page).getByText(text).first()).toBeVisible();
        await check();
      };
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 860 });
      await exploreSample(page);
      await check();
      if (width < 720) await button(page, 'Menu').click();
      await openCloudSecurity(page);
      await check();

      for (const [opener, text] of [
        ['Filter', 'Asset Types'],
        ['Connectors', 'Last scan'],
      ] as const) {
        await button(page, opener).click();
        await checkOverlay(text);
        await closeDrawer(page);
      }
      await opportunityCards(page).first().getByRole('link').click();
      await checkOverlay('View Detail');
      await page.getByRole('link', { name: 'View Detail' }).first().click();
      await checkOverlay('Current Opportunities');
      await button(overlay(page), 'Fix It').first().click();
      await checkOverlay('Before you start');

      for (const [path, text] of [
        ['/identity-access', 'Dev Raman'],
        ['/assets', 'Export CSV'],
      ]) {
        await page.goto(new URL(path!, page.url()).href);
        await expect(page.getByText(text!).first()).toBeVisible();
        await check();
      }
    },
  );
}
