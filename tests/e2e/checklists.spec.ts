import { signUpByApi } from './api-setup.ts';
import { button, overlay, toast } from './journey-steps.ts';
import { expect, test } from './screens-support.ts';

test('an admin launches a checklist, answers it, and sees the opportunity open and close', async ({
  page,
  server,
}) => {
  await signUpByApi(page, server);
  await page.goto(`${server.origin}/saasSecurity`);
  await button(page, 'Configuration Assessment').click();
  await button(page, 'Launch Zoom').click();
  const name = page.getByLabel('Account Name');
  await name.press('Enter');
  await expect(overlay(page)).toContainText('Account Name is required!');
  await name.fill('Acme');
  await name.press('Enter');
  await expect(toast(page, 'Launched checklist!')).toBeVisible();

  const item = page.getByRole('listitem').filter({ hasText: 'Is remote control off' });
  await item.getByRole('radio', { name: 'No', exact: true }).check();
  await expect(page.getByText('1 of 12 answered')).toBeVisible();
  await item.getByRole('button', { name: 'Note and evidence' }).click();
  await item.getByLabel('Note').fill('Typed just before leaving');
  await page.getByRole('link', { name: 'View opportunities' }).click();
  const card = page.getByRole('listitem').filter({ hasText: 'Turn off remote control' });
  await expect(card).toContainText(/Self-reported.*New/);
  await card.getByRole('link').click();
  await button(page, 'Answer in checklist').first().click();

  await expect(item.getByLabel('Note')).toHaveValue('Typed just before leaving');
  await expect(item.getByRole('radio', { name: 'No', exact: true })).toBeFocused();
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByText('1 of 12 answered · 1 yes')).toBeVisible();
  await page.goBack();
  await expect(overlay(page)).toContainText('Closed');
});
