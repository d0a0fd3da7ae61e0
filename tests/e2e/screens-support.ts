import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, test as base } from './fixtures.ts';

export { expect };

/** Fails any test in which the page threw, broke its content policy or logged a complaint. */
export const test = base.extend({
  // Naming the server makes it outlast the page, which may still be loading a chart.
  page: async ({ page, startServer: _server }, provide) => {
    const complaints: string[] = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => {
      // The browser itself logs each refused call, and the tests refuse some on purpose.
      const isRefusedCall = message.location().url.includes('/api/');
      if (['error', 'warning'].includes(message.type()) && !isRefusedCall) {
        complaints.push(message.text());
      }
    });
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await provide(page);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    expect(complaints).toEqual([]);
  },
});

export async function expectAccessible(page: Page) {
  // Text that is fading in would be measured as too faint.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(
        (one) => one.playState !== 'running' || one.effect?.getTiming().iterations === Infinity,
      ),
  );
  const { violations } = await new AxeBuilder({ page })
    // Fluent's focus sentinels are hidden and focusable by design: they only pass the focus on.
    .exclude('[data-tabster-dummy]')
    .options({ resultTypes: ['violations'] })
    .setLegacyMode()
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    ),
  ).toEqual([]);
}

export async function expectNoSidewaysScroll(page: Page) {
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll('html, main, .fui-DrawerBody, .fui-DialogContent')]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => box.className || box.tagName),
  );
  expect(tooWide).toEqual([]);
}

/** Lets the server answer a call, and changes the answer on its way to the page. */
export async function changeAnswer(page: Page, url: string, change: (body: any) => void) {
  await page.route(url, async (route) => {
    const response = await route.fetch();
    const json = await response.json();
    if (response.ok()) change(json);
    await route.fulfill({ response, json });
  });
}
