import { expect, type Locator, type Page } from '@playwright/test';

// What a user does, step by step. The steps use no addresses, so they fit browser and desktop alike.

export interface Account {
  companyName: string;
  firstName: string;
  lastName: string;
  email: string;
  password: string;
}

export const ADMIN: Account = {
  companyName: 'Example Company',
  firstName: 'Test',
  lastName: 'Admin',
  email: 'admin@example.com',
  password: 'three quiet harbours at dusk',
};

export type AssetTab = 'Non-Compliant' | 'Compliant' | 'Exemptions' | 'Not checked';

const SCAN_TIMEOUT = 120_000;

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

/** The drawer or dialog on top. */
export function overlay(page: Page): Locator {
  return page.getByRole('dialog').last();
}

/** A toast's text; the page also repeats it, unseen, for screen readers. */
export function toast(page: Page, text: string | RegExp): Locator {
  return page.locator('.fui-Toast').filter({ hasText: text }).last();
}

async function showForm(page: Page, heading: string, link: string) {
  const title = page.getByRole('heading', { name: /^(Log in|Create your account)$/ });
  if ((await title.textContent()) !== heading) await button(page, link).click();
}

async function expectSignedIn(page: Page) {
  await expect(button(page, 'Connectors')).toBeVisible({ timeout: 30_000 });
}

export async function submitRegistration(page: Page, account = ADMIN) {
  await page.getByLabel('Company Name').fill(account.companyName);
  await page.getByLabel('First Name').fill(account.firstName);
  await page.getByLabel('Last Name').fill(account.lastName);
  await page.getByLabel('Email').fill(account.email);
  await page.getByLabel('Password', { exact: true }).fill(account.password);
  await button(page, 'Create account').click();
}

async function passOnboarding(page: Page) {
  await button(page, 'Continue').click();
  await page.getByLabel('Job Title').fill('Analyst');
  await button(page, 'Next').click();
  await button(page, 'Skip').click();
  await expect(
    page.getByRole('heading', { name: 'Start Your First Connection Here' }),
  ).toBeVisible();
  await button(page, 'Skip').click();
}

/** From the sign-in screen of a server that sends no mail. */
export async function register(page: Page, account = ADMIN) {
  await showForm(page, 'Create your account', 'Create an account');
  await submitRegistration(page, account);
  await button(page, 'I have saved them').click();
  await passOnboarding(page);
  await expectSignedIn(page);
}

export async function submitLogIn(page: Page, account = ADMIN) {
  await showForm(page, 'Log in', 'Log in instead');
  await page.getByLabel('Email').fill(account.email);
  await page.getByLabel('Password', { exact: true }).fill(account.password);
  await button(page, 'Log in').click();
}

export async function logIn(page: Page, account = ADMIN) {
  await submitLogIn(page, account);
  await expectSignedIn(page);
}

export async function chooseFromUserMenu(page: Page, item: 'My Account' | 'Log Out') {
  await page.getByRole('banner').getByRole('button', { expanded: false }).last().click();
  await page.getByRole('menuitem', { name: item }).click();
}

export async function logOut(page: Page) {
  await chooseFromUserMenu(page, 'Log Out');
  await expect(page.getByLabel('Password', { exact: true })).toBeVisible();
}

/** From the sign-in screen, or an empty dashboard. */
export async function exploreSample(page: Page) {
  await button(page, 'Explore the sample company').click();
  await expect(page.getByRole('list', { name: 'What to fix next' })).toBeVisible({
    timeout: 30_000,
  });
}

/** Connects through the Connectors drawer, waits for the first scan and closes the drawer. */
export async function connectAwsWithKeys(
  page: Page,
  {
    accessKeyId = 'testing',
    secretAccessKey = 'testing',
    regions = [] as string[],
    label = '',
  } = {},
) {
  await button(page, 'Connectors').click();
  await button(page.getByRole('dialog', { name: 'Connectors' }), 'Connect AWS').click();
  const dialog = page.getByRole('dialog', { name: 'Connect AWS' });
  await dialog.getByRole('tab', { name: 'Keys' }).click();
  await dialog.getByLabel('Access key ID').fill(accessKeyId);
  await dialog.getByLabel('Secret access key').fill(secretAccessKey);
  await button(dialog, 'Validate').click();
  await expect(dialog.getByText('Reached account')).toBeVisible({ timeout: 30_000 });
  if (regions.length > 0) await dialog.getByLabel('Only some regions').check();
  for (const region of regions) await dialog.getByLabel(region, { exact: true }).check();
  await dialog.getByLabel('Label').fill(label);
  await button(dialog, 'Connect and scan').click();
  await expect(dialog).toBeHidden({ timeout: 30_000 });
  await expect(overlay(page).getByText(/^(Fully|Partly) read$/)).toBeVisible({
    timeout: SCAN_TIMEOUT,
  });
  await closeDrawer(page);
}

export async function openCloudSecurity(page: Page, side: 'Open' | 'Closed' = 'Open') {
  await page.getByRole('navigation').getByRole('link', { name: 'Cloud Security' }).click();
  await page.getByRole('tab', { name: side }).click();
}

/** The ranked cards on the current page of Cloud Security, first to last. */
export function opportunityCards(page: Page): Locator {
  return page.getByRole('list', { name: 'Opportunities', exact: true }).getByRole('listitem');
}

export function opportunityCard(page: Page, title: string | RegExp): Locator {
  return opportunityCards(page).filter({ hasText: title });
}

/** On Cloud Security: searches for a rule's code or title, and opens the first match. */
export async function openOpportunity(page: Page, search: string) {
  await page.getByRole('searchbox', { name: 'Search opportunities' }).fill(search);
  await page.waitForURL((url) => url.searchParams.get('q') === search);
  await page.getByRole('main').getByRole('listitem').getByRole('link').first().click();
  await expect(page.getByText('What are we looking for?')).toBeVisible();
}

export function assetTab(page: Page, tab: AssetTab): Locator {
  return overlay(page).getByRole('tab', { name: new RegExp(`^${tab} \\(`) });
}

/** An asset's row in the tab that the opportunity drawer is showing. */
export function findingRow(page: Page, assetName: string): Locator {
  return page
    .getByRole('tabpanel')
    .getByRole('listitem')
    .filter({ has: page.getByText(assetName, { exact: true }) });
}

export async function exemptAsset(page: Page, assetName: string, reason: string) {
  await assetTab(page, 'Non-Compliant').click();
  await findingRow(page, assetName).getByRole('checkbox').check();
  await button(page, 'Accept').click();
  const dialog = page.getByRole('dialog', { name: 'Exemption Reason' });
  await dialog.getByLabel('Why is the risk acceptable').fill(reason);
  await button(dialog, 'Submit').click();
  await expect(toast(page, 'The selected assets have been accepted')).toBeInViewport();
  await expect(dialog).toBeHidden();
}

export async function verifyFix(
  page: Page,
  assetName: string,
  outcome: 'Verified' | 'Still failing' | 'Could not be checked' = 'Verified',
) {
  await assetTab(page, 'Non-Compliant').click();
  await button(findingRow(page, assetName), 'Verify fix').click();
  await expect(toast(page, new RegExp(`^${outcome}`))).toBeVisible({ timeout: 30_000 });
}

/** Closes the drawer or dialog on top. */
export async function closeDrawer(page: Page) {
  await button(overlay(page), 'Close').click();
}
