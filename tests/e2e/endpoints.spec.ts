import {
  HALCYON_LOGIN,
  halcyonAlert,
  halcyonError,
  startHalcyon,
} from '../support/halcyon/stand-in.ts';
import { NO_PROVIDERS } from '../support/no-providers.ts';
import { signUpByApi } from './api-setup.ts';
import { expect, test } from './fixtures.ts';
import { ADMIN, button, overlay, toast } from './journey-steps.ts';

test('an admin connects Halcyon, sees an alert, re-authenticates and assigns a device', async ({
  page,
  startServer,
}) => {
  const halcyon = await startHalcyon();
  const server = await startServer({
    PARAPET_API_URLS: `${NO_PROVIDERS.PARAPET_API_URLS},HALCYON=${halcyon.url}`,
  });
  await signUpByApi(page, server);
  await page.goto(`${server.origin}/ransomware-protection/alerts`);
  await page.getByRole('button', { name: /^Connect Halcyon/ }).click();
  const password = overlay(page).getByLabel('Password');
  await overlay(page).getByLabel('Username').fill(HALCYON_LOGIN.username);
  await password.press('Enter');
  await expect(overlay(page)).toContainText('Please enter both username and password');
  await password.fill(HALCYON_LOGIN.password);
  await password.press('Enter');
  await expect(page.getByRole('heading', { name: '1 new Alerts' })).toBeVisible();
  const blocked = page.getByRole('row', { name: halcyonAlert('blocked').id.slice(0, 8) });
  await expect(blocked).toContainText(/CONTOSO\\adaPC-ADA.*Block.*Visible.*New/);

  halcyon.intercept = ({ path }) =>
    path.startsWith('/v2/') ? halcyonError(403, 'Forbidden') : undefined;
  await button(page, 'Sync now').click();
  await expect(overlay(page)).toContainText('Re-authenticate Halcyon');
  await expect(overlay(page)).toContainText('role may be too low');
  await expect(page.getByText('The alerts shown were fetched')).toBeVisible();
  halcyon.intercept = undefined;
  await password.fill(HALCYON_LOGIN.password);
  await password.press('Enter');
  await expect(toast(page, 'Re-authorization completed successfully!')).toBeVisible();
  await expect(page.getByRole('heading', { name: '1 new Alerts' })).toBeVisible();

  await page.getByRole('link', { name: 'Endpoint Health' }).click();
  await button(page, 'Assign a user to PC-CY').click();
  await overlay(page).getByRole('radio', { name: ADMIN.email }).check();
  await button(overlay(page), 'Assign').click();
  await expect(button(page, 'Change the user of PC-CY')).toBeFocused();
  await page.getByRole('row', { name: 'PC-CY' }).getByRole('link').first().click();
  await expect(page.getByRole('region', { name: 'Device Information' })).toContainText(
    'Notebook 14',
  );
  await halcyon.close();
});
