import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { stringify } from 'yaml';
import manifest from '../../package.json' with { type: 'json' };
import { listen } from '../integration/shell/proxy.ts';
import { test } from './desktop-fixtures.ts';
import { signUp } from './desktop-support.ts';
import { expect } from './fixtures.ts';
import { button } from './journey-steps.ts';

const NEW_APP = '#!/bin/sh\necho started > "$0.ran"\n';
const release = (version: string, content = NEW_APP) =>
  stringify({
    version,
    files: [
      { url: 'Parapet.AppImage', sha512: hash('sha512', content, 'base64'), size: content.length },
    ],
  });

test.skip(process.platform !== 'linux', 'only an AppImage can be updated without installing');

test('electron-updater fetches from a feed, refuses a bad file, and installs a good one', async ({
  launchDesktop,
  dataDir,
}) => {
  let listing: string | { location: string } | undefined;
  let download = Promise.resolve();
  const feed = createServer(({ url }, response) => {
    if (url!.startsWith('/Parapet.AppImage')) void download.then(() => response.end(NEW_APP));
    else if (typeof listing === 'string') response.end(listing);
    else response.writeHead(listing ? 302 : 404, listing).end();
  });
  const port = await listen(feed);
  const appImage = join(dataDir, 'Parapet.AppImage');
  writeFileSync(appImage, 'the old app');
  writeFileSync(join(dataDir, 'app-update.yml'), 'updaterCacheDirName: updater');
  const told: string[] = [];
  const desktop = launchDesktop(
    { STAND_IN_RESOURCES: dataDir, APPIMAGE: appImage, XDG_CACHE_HOME: dataDir },
    { onDialog: ({ message, buttons }) => (told.push(message), buttons.at(-1)!) },
  );
  const page = await desktop.page();
  await desktop.choose('app', 'Check for updates…');
  await signUp(page);
  await page.goto(new URL('/setting?tab=desktop', page.url()).href);

  await page.getByLabel('Update feed').fill(`http://127.0.0.1:${port}`);
  await button(page, 'Save feed').click();
  await expect(page.getByRole('alert')).toContainText('lists no release for this system');
  expect(told).toEqual([
    'No update feed is set, so Parapet does not look for updates.',
    `Take updates from 127.0.0.1:${port}?`,
  ]);
  for (const [next, said] of [
    [{ location: `http://plain.localhost:${port}/` }, 'an address without https'],
    [release(manifest.version), 'Parapet is up to date'],
    [release('99.0.0', 'another file'), "does not match the feed's checksum"],
  ] as const) {
    listing = next;
    await button(page, 'Check for updates').click();
    await expect(page.getByRole('main')).toContainText(said);
  }

  const held = Promise.withResolvers<void>();
  [listing, download] = [release('99.0.1'), held.promise];
  await button(page, 'Check for updates').click();
  const banner = page.getByRole('region', { name: 'Update', exact: true });
  await expect(banner.getByRole('progressbar')).toBeVisible();
  held.resolve();
  await expect(banner).toContainText('Version 99.0.1 is ready');
  expect(await desktop.menuLabels('tray')).toContain('Restart to update');
  // The window closes under the click.
  await button(banner, 'Restart to update').dispatchEvent('click');
  expect(await desktop.exitCode).toBe(0);
  expect(readFileSync(appImage, 'utf8')).toBe(NEW_APP);
  await expect(() => readFileSync(`${appImage}.ran`)).toPass();
  feed.close();
});
