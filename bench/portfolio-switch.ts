import { chromium, type Page } from '@playwright/test';
import { exitClient } from '../src/shared/contract/providers.ts';
import { findChromium } from '../tests/support/chromium.ts';
import type { Portfolio } from './portfolio-data.ts';
import { median } from './report.ts';

const SWITCHES = 9;

/** From the click on a client in the switcher until the frame with its dashboard has been painted. */
async function timeSwitch(page: Page, name: string): Promise<number> {
  await page.getByRole('button', { name: /Switch company$/ }).click();
  await page.getByLabel('Search companies').fill(name);
  const choice = page.getByRole('dialog').getByRole('button', { name });
  await choice.hover();
  const milliseconds = await choice.evaluate(async (button: HTMLElement, wanted) => {
    const isShown = (): boolean =>
      document.querySelector('[aria-label="Company mode"]')?.textContent.includes(wanted) ===
        true && document.querySelector('main')?.textContent.includes('Open opportunities') === true;
    const start = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame);
    while (!isShown() && performance.now() - start < 30_000);
    // A task that is queued inside a frame runs once that frame is painted.
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, name);
  // The charts follow, and must not run into the next measurement.
  await page.waitForTimeout(400);
  return milliseconds;
}

/** Back and forth between the large client and another, once both are in the cache. */
export async function timeSwitches(origin: string, { token, clients }: Portfolio): Promise<number> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({
      viewport: { width: 1360, height: 860 },
      extraHTTPHeaders: { authorization: `Bearer ${token}` },
    });
    // Or it would open in the client that the last run ended in.
    await page.request.post(origin + exitClient.path, { data: {}, failOnStatusCode: true });
    await page.goto(`${origin}/companies`);
    const times = [];
    for (let turn = 0; turn < SWITCHES + 2; turn++) {
      times.push(await timeSwitch(page, clients[turn % 2]?.name ?? ''));
    }
    return median(times.slice(2));
  } finally {
    await browser.close();
  }
}
