import type { Page } from '@playwright/test';
import { TOTP } from 'otpauth';
import { ONBOARDING_KEY, setGuideKey } from '../../src/shared/contract/account.ts';
import { inviteMember } from '../../src/shared/contract/members.ts';
import { applyAsProvider } from '../../src/shared/contract/providers.ts';
import { mailpit, startMailpit, type Mailpit } from '../support/mailpit.ts';
import { titleWith } from '../support/peers.ts';
import { apiOf, signUpByApi } from './api-setup.ts';
import {
  ADMIN,
  button,
  logOut,
  overlay,
  submitLogIn,
  submitRegistration,
  toast,
} from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

const RENEWED = { ...ADMIN, password: 'five other unrelated words' };

const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true });

async function confirmWithPassword(page: Page, action: string) {
  await button(page, action).click();
  await page.getByLabel('Current password').fill(ADMIN.password);
  await page.keyboard.press('Enter');
}

async function enterCode(page: Page, label: string, code: string) {
  await page.getByLabel(label, { exact: true }).fill(code);
  await page.keyboard.press('Enter');
}

async function join(page: Page, firstName: string) {
  await page.getByLabel('First Name').fill(firstName);
  await page.getByLabel('Last Name').fill('Invitee');
  await page.getByLabel('Password').fill(ADMIN.password);
  await button(page, 'Join').click();
}

test.describe(titleWith(mailpit, 'with mail'), () => {
  test.skip(mailpit.missing !== undefined);
  let mail: Mailpit;
  test.beforeEach(async () => {
    mail = await startMailpit();
  });
  test.afterEach(() => mail.stop());

  test('register, verify, turn on emailed codes, reset the password and sign in again', async ({
    page,
    startServer,
  }) => {
    const server = await startServer(mail.env);
    await page.goto(server.url);
    await submitRegistration(page);
    await expect(heading(page, 'Almost there')).toBeVisible();
    const replaced = await mail.next(ADMIN.email);
    await button(page, 'Send the mail again').click();
    const { link } = await mail.next(ADMIN.email);
    await page.goto(replaced.link!);
    await expect(page.getByRole('alert')).toContainText('has expired, or a newer one replaced it');
    await page.goto(link!);
    await expect(heading(page, 'Your email is verified')).toBeVisible();
    await apiOf(page.request, server)(setGuideKey, { key: ONBOARDING_KEY });

    await page.goto(`${server.origin}/setting?tab=security`);
    await confirmWithPassword(page, 'Use emailed codes');
    await enterCode(page, 'Six-digit code', (await mail.next(ADMIN.email)).code!);
    await button(page, 'Done').click();
    await logOut(page);

    await page.getByRole('link', { name: 'Forgot password?' }).click();
    await expect(heading(page, 'Reset your password')).toBeVisible();
    await enterCode(page, 'Email', ADMIN.email);
    const reset = (await mail.next(ADMIN.email, /^Reset/)).link!;
    await page.goto(reset);
    await enterCode(page, 'New password', RENEWED.password);
    await submitLogIn(page, RENEWED);
    const { code } = await mail.next(ADMIN.email);
    await enterCode(page, 'Code', 'wrong');
    await expect(page.getByText('This code is not correct').first()).toBeVisible();
    await expectAccessible(page);
    await enterCode(page, 'Code', code!);
    await expect(button(page, 'Connectors')).toBeVisible();

    await page.goto(reset);
    await enterCode(page, 'New password', ADMIN.password);
    await expect(page.getByRole('alert')).toContainText('This reset link was already used.');
  });

  test('an invited employee lands on My tasks; the link works once; the last admin stays', async ({
    page,
    browser,
    startServer,
  }) => {
    const server = await startServer(mail.env);
    await signUpByApi(page, server, { mail });
    await page.goto(`${server.origin}/management`);
    await button(page, 'Invite').click();
    await expect(overlay(page)).toContainText('Nobody else can reach this server.');
    await enterCode(page, 'Email', 'employee@example.com');
    await expect(overlay(page)).toContainText('The invite was mailed to employee@example.com.');
    await button(page, 'Done').click();

    const employee = await browser.newPage();
    const { link } = await mail.next('employee@example.com');
    await employee.goto(link!);
    await join(employee, 'First');
    await expect(employee).toHaveURL(`${server.origin}/my-tasks`);
    await employee.goto(`${server.origin}/cloudSecurity`);
    await expect(employee.getByRole('list', { name: 'Tasks' })).toContainText(
      'Turn on multi-factor authentication',
    );
    await expect(employee.getByRole('navigation').getByRole('link')).toHaveText([
      'My tasks',
      'Security Training',
      'Policies',
      'Settings',
    ]);
    await expect(button(employee, 'Connectors')).toBeHidden();

    await page.reload();
    await button(page, 'Remove Test Admin').click();
    await button(overlay(page), 'Remove').click();
    await expect(overlay(page)).toContainText('The last admin cannot be removed');
    await button(page, 'Cancel').click();
    await button(page, 'Remove First Invitee').click();
    await button(overlay(page), 'Remove').click();
    await expect(heading(employee, 'Log in')).toBeVisible();
    await employee.goto(link!);
    await expect(employee).toHaveURL(`${server.origin}/inviteExpired`);
    await expect(employee.getByText('This invite was already used.')).toBeVisible();
    await employee.close();

    await page.getByRole('tab', { name: 'Audit log' }).click();
    await expect(page.getByRole('list', { name: 'Audit log' })).toContainText(
      'Removed employee@example.com.',
    );
    await expectAccessible(page);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Export CSV').click(),
    ]);
    expect(download.suggestedFilename()).toMatch(/^audit-log-.*\.csv$/);
  });

  test('the operator sets up mail and issues a code; its buyer signs up, and later unsubscribes', async ({
    page,
    browser,
    server,
  }) => {
    await signUpByApi(page, server);
    await page.goto(`${server.origin}/setting?tab=mail`);
    await page.getByLabel('Host').fill('127.0.0.1');
    await page.getByLabel('Port', { exact: true }).fill(String(mail.smtpPort));
    await page.getByRole('combobox', { name: 'Security' }).selectOption('none');
    await enterCode(page, 'From address', 'parapet@example.com');
    await mail.next(ADMIN.email, /can send mail/);
    await page.getByRole('tab', { name: 'Server' }).click();
    await button(page, 'Issue codes').click();
    await overlay(page).getByLabel('Plan').selectOption('training');
    await button(page, 'Issue').click();
    const code = await overlay(page).locator('code').textContent();
    await button(page, 'Done').click();

    const buyer = await browser.newPage();
    const account = { ...ADMIN, companyName: 'Buyer Ltd', email: 'buyer@example.com' };
    await buyer.goto(`${server.origin}/appSumo-signup`);
    await buyer.getByLabel('AppSumo code').fill(code!);
    await submitRegistration(buyer, account);
    await enterCode(buyer, 'Code', (await mail.next(account.email)).link!);
    await expect(heading(buyer, 'Your email is verified')).toBeVisible();
    await apiOf(buyer.request, server)(setGuideKey, { key: ONBOARDING_KEY });
    await buyer.goto(`${server.origin}/dashboard`);
    await expect(buyer).toHaveURL(`${server.origin}/my-tasks`);

    await page.reload();
    await button(page, 'Change plan of Buyer Ltd').click();
    await overlay(page).getByLabel('Plan', { exact: true }).selectOption('essential');
    await button(page, 'Save').click();
    await expect(page.getByRole('list', { name: 'Companies' })).not.toContainText('Plan training');
    await expectAccessible(page);
    await apiOf(buyer.request, server)(applyAsProvider, {});
    const { text } = await mail.next(account.email, /was approved/);
    await buyer.goto(/Unsubscribe: (\S+)/.exec(text)![1]!);
    await expect(heading(buyer, 'You are unsubscribed')).toBeVisible();
    await buyer.goto(`${server.origin}/setting?tab=notifications`);
    await expect(buyer.getByRole('switch', { name: /^Also send/ })).not.toBeChecked();
    await buyer.close();
  });
});

test('without mail: an authenticator, a reset by recovery code, and an API token', async ({
  page,
  server,
}) => {
  await signUpByApi(page, server);
  await page.goto(`${server.origin}/setting?tab=security`);
  await confirmWithPassword(page, 'Use an authenticator app');
  const totp = new TOTP({ secret: (await overlay(page).locator('code').textContent())! });
  await expectAccessible(page);
  await enterCode(page, 'Six-digit code', totp.generate());
  await expect(overlay(page)).toContainText('Your recovery codes');
  const [recoveryCode] = (await overlay(page).locator('code').textContent())!.split('\n');
  await button(page, 'Done').click();

  await button(page, 'New token').click();
  await page.getByLabel('Current password').fill(ADMIN.password);
  await enterCode(page, 'Name', 'Nightly export');
  const headers = { authorization: `Bearer ${await overlay(page).locator('code').textContent()}` };
  const tokenStatus = async () =>
    (await fetch(`${server.origin}/api/v1/user/me`, { headers })).status;
  await button(page, 'Done').click();
  expect(await tokenStatus()).toBe(200);
  await button(page, 'Revoke Nightly export').click();
  await button(overlay(page), 'Revoke').click();
  await expect.poll(tokenStatus).toBe(401);

  await logOut(page);
  await page.getByRole('link', { name: 'Forgot password?' }).click();
  await page.getByLabel('Recovery code').fill(recoveryCode!);
  await page.getByLabel('Email').fill(ADMIN.email);
  await enterCode(page, 'New password', RENEWED.password);
  await submitLogIn(page, RENEWED);
  // The code of this half minute has been used.
  await enterCode(page, 'Code', totp.generate({ timestamp: Date.now() + 30_000 }));
  await expect(button(page, 'Connectors')).toBeVisible();
});

test('without mail: a logo is uploaded, and an auditor with an account joins by link and is confined', async ({
  page,
  playwright,
  server,
}) => {
  const elsewhere = await playwright.request.newContext();
  const owner = await signUpByApi({ request: elsewhere }, server, {
    account: { ...ADMIN, companyName: 'Audited Ltd', email: 'owner@example.com' },
  });
  await signUpByApi(page, server);
  await page.goto(`${server.origin}/setting?tab=company`);
  const picker = page.locator('input[type=file]');
  await picker.setInputFiles({
    name: 'notes.png',
    mimeType: 'image/png',
    buffer: Buffer.from('Not a picture.'),
  });
  await expect(page.getByRole('alert')).toContainText(
    'notes.png is not a PNG, JPEG or WebP image.',
  );
  await picker.setInputFiles({
    name: 'logo.png',
    mimeType: 'image/png',
    buffer: await page.screenshot(),
  });
  await expect(page.getByRole('navigation').locator('img[src^="data:image/png"]')).toBeVisible();
  await enterCode(page, 'Company Name', 'Auditors Ltd');
  await expect(toast(page, 'The company is saved.')).toBeVisible();
  await expect(page.getByRole('navigation')).toContainText('Auditors Ltd');
  await logOut(page);

  await page.getByRole('link', { name: 'I have an invite' }).click();
  await enterCode(
    page,
    'Invite link',
    (await owner(inviteMember, { email: ADMIN.email, role: 'TRUST_MANAGE' })).link!,
  );
  await page.getByRole('link', { name: /log in to accept/ }).click();
  await submitLogIn(page);
  await button(page, 'Join').click();
  await expect(page).toHaveURL(`${server.origin}/trust`);
  await page.goto(`${server.origin}/dashboard`);
  await expect(page.getByText('Nothing was measured yet.')).toBeVisible();
  await expect(button(page, 'Connectors')).toBeHidden();
});

test('every standalone page says something of its own, and never what its address says', async ({
  page,
  server,
}) => {
  for (const [path, text] of [
    ['/eula', 'Apache License'],
    ['/privacy-policy', 'no telemetry'],
    ['/inviteExpired', 'An invite works once'],
    ['/email-verify', 'This address lacks its code'],
    ['/azurecloud/auth?error=access_denied', 'Access was not granted'],
    ['/admin-consent/success', 'Microsoft 365 has sent you back'],
    ['/admin-consent/error', 'Consent for Microsoft 365 was not given'],
    ['/admin-consent/azurecloud/success', 'Azure has sent you back'],
    ['/admin-consent/azurecloud/error?error=planted', 'The platform ended the sign-in'],
    ['/connection-error/timeout', 'Connection time out. Please try again.'],
  ]) {
    await page.goto(server.origin + path);
    await expect(page.getByRole('main')).toContainText(text!);
    await expect(page.getByRole('main')).not.toContainText('planted');
  }
});
