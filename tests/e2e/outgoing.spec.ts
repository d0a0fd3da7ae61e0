import { readFile } from 'node:fs/promises';
import { Webhook } from 'standardwebhooks';
import { launchChecklist } from '../../src/shared/contract/checklists.ts';
import { startReceiver } from '../support/webhook-receiver.ts';
import { signUpByApi } from './api-setup.ts';
import { button, overlay, toast } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

test('an admin adds and tests a webhook, and exports the chosen account', async ({
  page,
  server,
}) => {
  const receiver = await startReceiver();
  try {
    const api = await signUpByApi(page, server);
    await page.goto(`${server.origin}/setting?tab=webhooks`);
    await button(page, 'Add webhook').click();
    await page.getByLabel('Name').fill('Tickets');
    await page.getByLabel('Address').fill(`${receiver.origin}/in`);
    await page.keyboard.press('Enter');
    const secret = await page.getByText(/^whsec_/).innerText();
    await button(page, 'Done').click();

    receiver.answers['/in'] = (response) => response.writeHead(500).end();
    await button(page, 'Send test to Tickets').click();
    await expect(toast(page, 'Answered 500 Internal Server Error.')).toBeVisible();
    delete receiver.answers['/in'];
    await button(page, 'Deliveries of Tickets').click();
    await page.getByRole('button', { name: /^Resend Test/ }).click();
    await expect(overlay(page)).toContainText(/Delivered.*2 attempts/);
    await expectAccessible(page);
    const { body, headers } = receiver.at('/in')[1]!;
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'webhook.test' });
    await button(overlay(page), 'Close').click();
    await button(page, 'Delete Tickets').click();
    await button(overlay(page), 'Delete').click();
    await expect(page.getByText('No webhooks yet')).toBeVisible();

    for (const accountId of ['Sales', 'Support'])
      await api(launchChecklist, { checklistPlatform: 'ZOOM', accountId });
    await page.goto(`${server.origin}/saasSecurity`);
    await page.getByRole('checkbox', { name: /Sales/ }).click();
    await button(page, 'Export').press('Enter');
    const saving = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: /^HTML page/ }).click();
    const file = await saving;
    expect(file.suggestedFilename()).toMatch(/-saas-findings-[\d-]{10}\.html$/);
    await page.goto('about:blank');
    await page.setContent(await readFile(await file.path(), 'utf8'));
    await expect(page.locator('main')).toContainText(/1 of 2 accounts.*Not graded.*Support/s);
    await expect(page.locator('main')).not.toContainText('Sales');
    await expectAccessible(page);
  } finally {
    receiver.close();
  }
});
