// Remakes the README's pictures from the sample company, with the app as last built.
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { button, openCloudSecurity, opportunityCard, overlay } from '../tests/e2e/journey-steps.ts';
import { REPOSITORY } from '../tests/support/peers.ts';
import { settle, withSample } from './with-sample.ts';

async function save(page: Page, name: string): Promise<void> {
  await page.locator('figure svg').waitFor();
  await settle(page);
  await page.screenshot({ path: join(REPOSITORY, 'docs/images', `${name}.png`) });
}

async function takePictures(page: Page): Promise<void> {
  await save(page, 'dashboard');
  await openCloudSecurity(page);
  await save(page, 'cloud-security');
  await page.emulateMedia({ colorScheme: 'dark' });
  await opportunityCard(page, 'S3 bucket').first().getByRole('link').click();
  await button(overlay(page), 'Verify fix').last().waitFor();
  await save(page, 'opportunity-dark');
}

await withSample({ viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.5 }, takePictures);
