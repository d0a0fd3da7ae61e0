import { defineConfig } from '@playwright/test';
import { findChromium } from './tests/support/chromium.ts';

export default defineConfig({
  testDir: 'tests/e2e',
  outputDir: 'test-results/e2e',
  // Each test has its own server, data folder and browser.
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  // These repeat, in another mode or at more length, what others show. `test:endurance` runs them.
  grepInvert: process.env.LONG_TESTS ? undefined : /@long/,
  forbidOnly: process.env.CI === 'true',
  reporter: 'list',
  use: {
    viewport: { width: 1360, height: 860 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium() },
  },
});
