import { prowlerFinding } from '../support/result-files.ts';
import { signUpByApi } from './api-setup.ts';
import { button, overlay } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

test('a dropped file opens an opportunity, a bad one names its line, and a newer one closes it', async ({
  page,
  server,
}) => {
  await signUpByApi(page, server);
  await page.goto(`${server.origin}/cloudSecurity`);
  await expect(button(page, 'Import another tool’s results')).toBeVisible();
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'monday.ocsf.json'));
      transfer.items.add(new File([`${text}\n{oops`], 'torn.json'));
      return transfer;
    },
    JSON.stringify([prowlerFinding()]),
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await button(page, 'Import 2 files').click();
  await expect(overlay(page)).toContainText('1 opened, 0 closed.');
  await expect(overlay(page)).toContainText('torn.json, line 2: This is not valid JSON.');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'View opportunities' }).click();
  const card = page.getByRole('listitem').filter({ hasText: 'Title of s3_bucket_public_access' });
  await expect(card).toContainText('Prowler · 111122223333');
  await card.getByRole('link').click();
  await button(page, 'Import a new run').first().click();
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose files').click();
  const buffer = Buffer.from(JSON.stringify([prowlerFinding({ status: 'PASS', day: 1 })]));
  await (await chooser).setFiles({ name: 'tuesday.json', mimeType: 'application/json', buffer });
  await button(page, 'Import 1 file').click();
  await expect(overlay(page)).toContainText('0 opened, 1 closed.');
  await button(page, 'Done').click();
  await expect(overlay(page)).toContainText(/Closed.*Imported from Prowler/);
});
