import { signUpByApi } from './api-setup.ts';
import { ADMIN, button, chooseFromUserMenu, logIn, logOut, register } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

test('the first account: mistakes are named, and the setup code is asked for only when absent', async ({
  page,
  server,
}) => {
  await page.goto(server.origin);
  await button(page, 'Create account').click();
  for (const field of ['Company Name', 'First Name', 'Last Name', 'Email', 'Password']) {
    await expect(page.getByText(`${field} is required!`).first()).toBeVisible();
  }
  await expect(page.getByLabel('Company Name')).toBeFocused();
  await page.getByLabel('Email').fill('nobody');
  await expect(page.getByText('Please enter a correct email.').first()).toBeVisible();
  await expect(page.getByLabel('Setup code')).toBeVisible();
  await expectAccessible(page);

  await page.goto(server.url);
  await expect(page.getByLabel('Company Name')).toBeVisible();
  expect(page.url()).not.toContain('setup');
  await page.reload();
  await expect(page.getByLabel('Company Name')).toBeVisible();
  await expect(page.getByLabel('Setup code')).toBeHidden();
  await register(page);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/^Good \w+, Test$/);
  await expect(page.getByText('Time to do some chores!')).toBeVisible();
  await expectAccessible(page);
});

test('signing in leads on to the page that was asked for, and so does a session that ended', async ({
  page,
  server,
}) => {
  await page.goto(server.url);
  await register(page);
  await logOut(page);
  await expect(page).toHaveURL(`${server.origin}/login`);

  await page.goto(`${server.origin}/cloudSecurity?priority=1`);
  await page.getByLabel('Email').fill(ADMIN.email);
  await page.getByLabel('Password').fill('not the password');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The email or password is not correct.')).toBeVisible();
  await logIn(page);
  await expect(page).toHaveURL(`${server.origin}/cloudSecurity?priority=1`);
  await expect(page.getByText('Time to do some chores!')).toBeVisible();

  // Or a call in the background could find the session ended before the click.
  const held = Promise.withResolvers<void>();
  await page.route('**/api/**', (route) => held.promise.then(() => route.continue()));
  await page.context().clearCookies();
  await page.getByRole('link', { name: 'Dashboard' }).click();
  await expect(page).toHaveURL(`${server.origin}/dashboard`);
  held.resolve();
  await logIn(page);
  await expect(page).toHaveURL(`${server.origin}/dashboard`);
});

test('the route table follows in-app paths only', async ({ page, server }) => {
  await page.goto(server.url);
  await register(page);
  for (const [from, to] of [
    ['/', '/dashboard'],
    ['/login', '/dashboard'],
    ['/redirect?path=/setting', '/setting'],
    ['/redirect?path=//127.0.0.1:9', '/dashboard'],
    ['/no/such/page?path=/cloudSecurity', '/cloudSecurity'],
  ]) {
    await page.goto(server.origin + from);
    await expect(page).toHaveURL(server.origin + to);
  }
  await page.goto(`${server.origin}/no/such/page?path=http://127.0.0.1:9`);
  await expect(page.getByRole('heading', { name: '404 PAGE NOT FOUND' })).toBeVisible();
});

test("the theme follows the system until one is chosen; it and the menu's width are remembered", async ({
  page,
  server,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(server.url);
  await register(page);
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await button(page, 'Use the light theme').click();
  await button(page, 'Collapse the menu').click();
  await page.reload();
  await expect(button(page, 'Expand the menu')).toBeVisible();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'light');

  await chooseFromUserMenu(page, 'My Account');
  await expect(page.getByRole('region', { name: 'Profile' })).toContainText(ADMIN.email);
  await page.getByLabel('Same as the system').check();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expectAccessible(page);
});

test('a phone shows the latest toast alone', async ({ page, server }) => {
  const shown = page.locator('.fui-Toast').filter({ visible: true });
  await page.setViewportSize({ width: 390, height: 700 });
  await signUpByApi(page, server);
  await page.goto(`${server.origin}/setting`);
  await page.getByLabel('Job Title').fill('Analyst');
  await button(page, 'Save').click();
  await expect(shown).toHaveText(['Your profile is saved.']);
  await page.getByRole('tab', { name: 'Company' }).click();
  await page.getByLabel('Company Name').fill('Renamed');
  await button(page, 'Save').click();
  await expect(shown.last()).toHaveText('The company is saved.');
  expect(await shown.count()).toBe(1);
});
