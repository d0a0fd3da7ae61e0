import { freePort } from '../support/free-port.ts';
import { startIdentityProvider } from '../support/identity-provider.ts';
import { signUpByApi } from './api-setup.ts';
import { ADMIN, button, logOut, overlay } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

const PASSPHRASE = 'a passphrase for the backup';

test('an operator backs up, restores, and comes back in by single sign-on', async ({
  page,
  startServer,
}) => {
  const port = await freePort();
  const provider = await startIdentityProvider(`http://127.0.0.1:${port}/sso`);
  const server = await startServer({ ...provider.env, PARAPET_OIDC_NAME: 'Example ID' }, port);
  await signUpByApi(page, server);

  await page.goto(`${server.origin}/setting?tab=backup`);
  await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
  await page.getByLabel('Once more').fill(PASSPHRASE);
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download a backup').click(),
  ]);

  await page.getByLabel('Backup file').setInputFiles(await download.path());
  const restoreWith = async (passphrase: string) => {
    await page.getByLabel('Passphrase of the backup').fill(passphrase);
    await button(page, 'Replace everything').click();
  };
  await restoreWith('not the one');
  await expect(overlay(page)).toContainText('The passphrase does not open this backup.');
  await restoreWith(PASSPHRASE);
  await expect(page).toHaveURL(/\/dashboard$/);

  await logOut(page);
  provider.next = { sub: 'admin', email: ADMIN.email, email_verified: true };
  await button(page, 'Continue with Example ID').click();
  await expect(page).toHaveURL(/\/dashboard$/);
  provider.close();
});
