import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { answerChecklistItem, launchChecklist } from '../../src/shared/contract/checklists.ts';
import { signUpByApi } from './api-setup.ts';
import { ADMIN, button, overlay, toast } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

const BUYER = { ...ADMIN, email: 'buyer@example.org', firstName: 'Bo', companyName: 'Buyer Ltd' };
const RULE = /^Turn off remote control/;

async function actOn(page: Page, message: string, action: string) {
  await page.getByRole('button', { name: /^Notifications/ }).click();
  await button(page.getByRole('listitem').filter({ hasText: message }).last(), action).click();
}

test('two companies and an auditor request, share, comment and revoke', async ({
  page,
  browser,
  server,
}) => {
  const api = await signUpByApi(page, server);
  const { data } = await api(launchChecklist, { checklistPlatform: 'ZOOM', accountId: 'Calls' });
  await api(answerChecklistItem, {
    ...data,
    ruleCode: 'checklist-zoom-remote-control',
    answer: 'no',
  });
  await using other = await browser.newContext({ reducedMotion: 'reduce' });
  const reader = await other.newPage();
  await signUpByApi(reader, server, { account: BUYER });
  await Promise.all([page, reader].map((each) => each.goto(`${server.origin}/trust`)));

  await button(page, 'Preview').click();
  await expect(overlay(page)).toContainText('Self-reported');
  await expectAccessible(page);
  await button(overlay(page), 'Close').click();

  await button(reader, 'Request access').click();
  await reader.getByRole('textbox', { name: 'Email' }).fill(ADMIN.email);
  await button(reader, 'Send request').click();
  await button(page, `Reject ${BUYER.email}`).click();

  await button(page, 'Preview').click();
  await button(overlay(page), 'Share').click();
  const email = page.getByRole('textbox', { name: 'Email' });
  await email.fill('nobody@example.org');
  await email.press('Enter');
  await expect(overlay(page)).toContainText('only share your report with Admin Users');
  await email.fill(BUYER.email);
  await email.press('Enter');
  await expect(toast(page, 'security report has been shared successfully')).toBeVisible();
  await button(overlay(page), 'Close').click();

  await actOn(reader, 'shared its security report', 'View');
  await expect(overlay(reader)).toContainText('Account 1');
  await expect(button(overlay(reader), 'Share')).toBeHidden();
  await reader.getByRole('tab', { name: 'Non-Compliant(1)' }).click();
  await reader.getByRole('button', { name: RULE }).click();
  await reader.getByRole('textbox', { name: 'Comment' }).fill('When will this be fixed?');
  await button(reader, 'Send').click();

  await actOn(page, 'commented on', 'View');
  await expect(overlay(page)).toContainText('When will this be fixed?');
  await button(overlay(page), 'Close').click();
  await button(page, `Revoke the access of ${BUYER.email}`).click();
  await button(overlay(page), 'Revoke').click();
  await expect(page.getByText('not shared with any other company')).toBeVisible();
  await reader.reload();
  await expect(overlay(reader)).toContainText('This report is not shared with you');

  await button(page, 'Invite an auditor').click();
  await page.getByRole('textbox', { name: 'Email' }).fill('auditor@example.net');
  await button(overlay(page), 'Invite').click();
  await other.clearCookies();
  await reader.goto(await page.getByLabel('Invite link').inputValue());
  await reader.getByLabel('First Name').fill('Audrey');
  await reader.getByLabel('Last Name').fill('Ng');
  await reader.getByLabel('Password', { exact: true }).fill(ADMIN.password);
  await reader.keyboard.press('Enter');
  await reader
    .getByText(/recovery codes/i)
    .first()
    .waitFor();
  await reader.goto(`${server.origin}/dashboard`);
  await expect(reader.getByRole('navigation').getByRole('link')).toHaveText(['Trust', 'Settings']);
  const downloading = reader.waitForEvent('download');
  await button(reader, 'Download PDF').click();
  expect(await readFile(await (await downloading).path(), 'latin1')).toMatch(/^%PDF-/);
  await reader.keyboard.press('Control+k');
  await expect(reader.getByRole('option')).toHaveText([
    /^Trust/,
    /^Settings/,
    /^Inbox/,
    /^My Account/,
    /^Security/,
    /^Notifications/,
  ]);
  await reader.getByRole('option', { name: 'Settings', exact: true }).click();
  await expect(reader.getByRole('tab', { name: 'Security' })).toBeVisible();

  await page.getByRole('button', { name: 'Done' }).click();
  await page.getByRole('link', { name: 'Frameworks' }).click();
  await expect(page.getByText('Model-made guidance.')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('list', { name: 'Who looked' })).toContainText(
    /Audrey Ng.*Downloaded the PDF.*Buyer Ltd.*Opened the report/,
  );
});
