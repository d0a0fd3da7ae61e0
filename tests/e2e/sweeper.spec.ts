import { nsd, startDns } from '../support/email-dns/server.ts';
import { startSite } from '../support/sweeper/site.ts';
import { signUpByApi } from './api-setup.ts';
import { button, opportunityCard, overlay, toast } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

test('a newcomer checks a domain, adds a site, reads its fix and removes it', async ({
  page,
  startServer,
}) => {
  test.skip(nsd.missing !== undefined, nsd.missing);
  // The domain has no address, so its own website is found missing and nothing is dialled.
  const dns = await startDns({ 'shop.example': [] });
  const site = await startSite();
  try {
    const server = await startServer({ PARAPET_DNS_SERVER: dns.address });
    await signUpByApi(page, server);
    await page.goto(server.origin);
    await page.getByLabel('Your domain').fill('https://www.Shop.example/');
    await page.getByRole('checkbox', { name: /owns it/ }).check();
    await button(page, 'Check my domain').click();
    await expect(toast(page, 'No website was added.')).toBeVisible();
    await expect(page.getByText(/DMARC/).first()).toBeVisible();

    await page.getByRole('link', { name: 'Sweeper' }).click();
    await page.getByRole('button', { name: /^Connect Sweeper/ }).click();
    await page.getByLabel('Website', { exact: true }).fill(site.url);
    await button(page, 'Add and scan').click();
    await expect(overlay(page)).toContainText('Confirm that the company owns this site.');
    await page.getByRole('checkbox', { name: /owns this site/ }).check();
    await button(page, 'Ports and private networks').click();
    await page.getByLabel('Ports to try').fill(String(site.port));
    await page.getByRole('checkbox', { name: /private address/ }).check();
    await button(page, 'Add and scan').click();
    await expect(button(page, 'Target')).toBeVisible();
    await expectAccessible(page);
    await button(opportunityCard(page, 'Content Security Policy').first(), 'Fix It').click();
    await expect(overlay(page)).toContainText('nginx');
    await button(page, 'Done').click();
    await button(page, 'Remove').click();
    await button(overlay(page), 'Disconnect').click();
    await expect(page.getByText('Time to do some chores!')).toBeVisible();
  } finally {
    await Promise.all([dns.close(), site.close()]);
  }
});
