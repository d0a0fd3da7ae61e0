import { DeleteBucketPolicyCommand, S3Client } from '@aws-sdk/client-s3';
import { _electron, type Page } from '@playwright/test';
import { findElectron } from '../../bin/launcher/electron.js';
import { isolatedEnv, LAUNCHER, startBrowserServer } from '../support/browser-server.ts';
import { ensureMoto, ESTATE_REGIONS, seedEstate, startMoto, type Moto } from '../support/moto.ts';
import { REPOSITORY } from '../support/peers.ts';
import { test as base } from './desktop-fixtures.ts';
import { expect } from './fixtures.ts';
import * as user from './journey-steps.ts';

const RULE = 'aws-s3-public-policy';
const TITLE = 'Close buckets that a policy makes public';
const REASON = 'It serves the public website.';

const test = base.extend<{ moto: Moto }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads dependencies from the pattern.
  moto: async ({}, provide) => {
    const { missing } = await ensureMoto();
    base.skip(missing !== undefined, missing);
    const moto = await startMoto();
    await provide(moto);
    await moto.stop();
  },
});
test.describe.configure({ timeout: 240_000 });

type OpenApp = () => Promise<{ page: Page; close: () => Promise<unknown> }>;

async function journey(moto: Moto, open: OpenApp) {
  const buckets = (await seedEstate(moto.endpoint)).filter(({ rule }) => rule === RULE);
  const [exempted, fixed, ...stillPublic] = buckets.filter(({ verdict }) => verdict === 'fail');
  const passing = buckets.filter(({ verdict }) => verdict === 'pass').length;

  async function expectWorkDone(page: Page) {
    const tabs = [
      ['Non-Compliant', stillPublic.length, stillPublic[0]!],
      ['Compliant', passing + 1, fixed!],
      ['Exemptions', 1, exempted!],
    ] as const;
    for (const [tab, count, bucket] of tabs) {
      await expect(user.assetTab(page, tab)).toContainText(`(${count})`);
      await user.assetTab(page, tab).click();
      await expect(user.findingRow(page, bucket.name)).toBeVisible();
    }
    await user.button(page, `Why ${exempted!.name} is exempted`).click();
    await expect(page.getByText(REASON)).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(page.getByText(REASON)).toBeHidden();
  }

  const ranking = await during(open, async (page) => {
    await user.register(page);
    await user.connectAwsWithKeys(page, { regions: ESTATE_REGIONS });
    expect((await readRanking(page)).slice(0, 5)).toContain(TITLE);

    await user.openOpportunity(page, RULE);
    await user.exemptAsset(page, exempted!.name, REASON);
    await user.verifyFix(page, fixed!.name, 'Still failing');
    await removeBucketPolicy(moto, fixed!);
    await user.verifyFix(page, fixed!.name);
    await expectWorkDone(page);
    await user.closeDrawer(page);
    await page.getByRole('navigation').getByRole('link', { name: 'Dashboard' }).click();
    await page.reload();
    return readRanking(page);
  });

  // With AWS gone, whatever is shown now was kept and not fetched again.
  await moto.stop();
  await during(open, async (page) => {
    expect(await readRanking(page)).toEqual(ranking);
    await user.openOpportunity(page, RULE);
    await expectWorkDone(page);
  });
}

async function during<Result>(open: OpenApp, work: (page: Page) => Promise<Result>) {
  const { page, close } = await open();
  try {
    return await work(page);
  } catch (error) {
    await test.info().attach('screen', { body: await page.screenshot(), contentType: 'image/png' });
    throw error;
  } finally {
    await close();
  }
}

async function readRanking(page: Page) {
  await user.openCloudSecurity(page);
  await expect(user.opportunityCard(page, TITLE)).toBeVisible();
  return user.opportunityCards(page).getByRole('link').allTextContents();
}

async function removeBucketPolicy({ endpoint }: Moto, bucket: { name: string; region: string }) {
  const credentials = { accessKeyId: 'testing', secretAccessKey: 'testing' };
  const s3 = new S3Client({ endpoint, credentials, region: bucket.region, forcePathStyle: true });
  await s3.send(new DeleteBucketPolicyCommand({ Bucket: bucket.name }));
  s3.destroy();
}

test('the journey, through the built main and preload', async ({ moto, launchDesktop }) => {
  await journey(moto, async () => {
    const desktop = launchDesktop({ AWS_ENDPOINT_URL: moto.endpoint });
    const close = async () => expect(await desktop.quit()).toBe(0);
    return { page: await desktop.page(), close };
  });
});

test(
  'the journey, in browser mode from the launcher',
  { tag: '@long' },
  async ({ moto, dataDir, page }) => {
    await journey(moto, async () => {
      const env = isolatedEnv(dataDir, { AWS_ENDPOINT_URL: moto.endpoint });
      const server = await startBrowserServer([process.execPath, LAUNCHER], env);
      await page.goto(server.url);
      async function close() {
        await page.goto('about:blank');
        expect(await server.stop()).toBe(0);
        expect(server.stderr()).toContain('There is no display');
      }
      return { page, close };
    });
  },
);

test.describe(() => {
  const executablePath = findElectron(REPOSITORY);
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  test.skip(!executablePath, "Electron's binary is missing; install it with: npx install-electron");
  test.skip(process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY, 'there is no display');
  test.skip(process.getuid?.() === 0, 'Electron has no sandbox as root');

  test('the journey, in Electron', async ({ moto, dataDir }) => {
    await journey(moto, async () => {
      const env = isolatedEnv(dataDir, {
        AWS_ENDPOINT_URL: moto.endpoint,
        DISPLAY,
        WAYLAND_DISPLAY,
      });
      const app = await _electron.launch({
        executablePath,
        args: [REPOSITORY],
        env: JSON.parse(JSON.stringify(env)),
        chromiumSandbox: true,
      });
      return { page: await app.firstWindow(), close: () => app.close() };
    });
  });
});
