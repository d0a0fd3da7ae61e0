import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type BrowserContextOptions, type Page } from '@playwright/test';
import { setGuideKey } from '../src/shared/contract/account.ts';
import { apiOf } from '../tests/e2e/api-setup.ts';
import { exploreSample } from '../tests/e2e/journey-steps.ts';
import { BUILT_CLI, isolatedEnv, startBrowserServer } from '../tests/support/browser-server.ts';
import { findChromium } from '../tests/support/chromium.ts';

/** Opens the sample company's dashboard in the app as last built, with the help hints dismissed. */
export async function withSample(
  options: BrowserContextOptions,
  work: (page: Page, scratch: string) => Promise<void>,
): Promise<void> {
  const dataDir = await mkdtemp(join(tmpdir(), 'parapet-'));
  const server = await startBrowserServer(
    [process.execPath, BUILT_CLI, 'serve', '--port', '0', '--data-dir', dataDir],
    isolatedEnv(dataDir),
  );
  try {
    await using browser = await chromium.launch({ executablePath: findChromium() });
    const page = await browser.newPage(options);
    await page.goto(server.url);
    await exploreSample(page);
    for (const key of [
      'dashboard',
      'cloud',
      'email',
      'saas',
      'identity',
      'endpoints',
      'ransomware',
      'sweeper',
      'companies',
      'training',
      'lesson',
      'training-manage',
      'policies',
      'trust',
      'frameworks',
      'changes',
    ])
      await apiOf(page.request, server)(setGuideKey, { key });
    await page.reload();
    await work(page, dataDir);
  } finally {
    await server.stop();
    await rm(dataDir, { recursive: true });
  }
}

/** Charts load after their page, and drawers slide in. */
export async function settle(page: Page): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1500);
}
