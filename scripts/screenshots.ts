// Remakes the README's pictures from the sample company, with the app as last built.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import {
  button,
  exploreSample,
  openCloudSecurity,
  opportunityCard,
  overlay,
} from '../tests/e2e/journey-steps.ts';
import { BUILT_CLI, isolatedEnv, startBrowserServer } from '../tests/support/browser-server.ts';
import { findChromium } from '../tests/support/chromium.ts';
import { REPOSITORY } from '../tests/support/peers.ts';

async function save(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  // The charts load after the page, and drawers slide in.
  await page.locator('figure svg').waitFor();
  await page.waitForTimeout(800);
  await page.screenshot({ path: join(REPOSITORY, 'docs/images', `${name}.png`) });
}

async function takePictures(page: Page): Promise<void> {
  await exploreSample(page);
  await save(page, 'dashboard');
  await openCloudSecurity(page);
  await save(page, 'cloud-security');
  await page.emulateMedia({ colorScheme: 'dark' });
  await opportunityCard(page, 'S3 bucket').first().getByRole('link').click();
  await button(overlay(page), 'Verify fix').last().waitFor();
  await save(page, 'opportunity-dark');
}

const dataDir = await mkdtemp(join(tmpdir(), 'parapet-'));
const server = await startBrowserServer(
  [process.execPath, BUILT_CLI, 'serve', '--port', '0', '--data-dir', dataDir],
  isolatedEnv(dataDir),
);
try {
  await using browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage({
    viewport: { width: 1280, height: 760 },
    deviceScaleFactor: 1.5,
  });
  await page.goto(server.url);
  await takePictures(page);
} finally {
  await server.stop();
  await rm(dataDir, { recursive: true });
}
