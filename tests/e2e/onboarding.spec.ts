import { register } from '../../src/shared/contract/auth.ts';
import { connectAws } from '../../src/shared/contract/aws.ts';
import { ensureMoto, startMoto } from '../support/moto.ts';
import { titleWith } from '../support/peers.ts';
import { apiOf } from './api-setup.ts';
import { ADMIN, button, overlay, toast } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

const peer = await ensureMoto();

test(
  titleWith(
    peer,
    'onboarding resumes, connects an account, and leads to its notification and the help',
  ),
  async ({ page, context, startServer }) => {
    test.skip(peer.missing !== undefined);
    const moto = await startMoto();
    try {
      // The store link has only to be followed, so it points back at loopback.
      const server = await startServer({
        AWS_ENDPOINT_URL: moto.endpoint,
        PARAPET_EXTENSION_URL: `${moto.endpoint}/`,
      });
      const api = apiOf(page.request, server);
      const setupCode = server.url.split('#setup=')[1];
      await api(register, {
        ...ADMIN,
        companyName: 'Taken Ltd',
        email: 'other@example.com',
        setupCode,
      });
      await api(register, ADMIN);
      await page.goto(server.origin);

      const video = () =>
        page
          .locator('video')
          .evaluate((tour: HTMLVideoElement) => [
            Math.round(tour.duration / 10),
            tour.textTracks[0]?.cues?.length,
          ]);
      await expect.poll(video).toEqual([3, 6]);
      await button(page, 'Continue').click();
      await button(page, 'Next').click();
      await expect(page.getByText('Job Title is required!').first()).toBeVisible();
      await page.getByLabel('Job Title').fill('Analyst');
      await page.getByLabel('Company Name').fill('taken ltd');
      await button(page, 'Next').click();
      await expect(
        page.getByText('Sorry, this company name already exists.').first(),
      ).toBeVisible();
      await page.getByLabel('Company Name').fill('Renamed Ltd');
      await button(page, 'Next').click();
      await expect(button(page, 'Skip')).toBeVisible();

      await page.reload();
      const [store] = await Promise.all([
        context.waitForEvent('page'),
        page.getByRole('link', { name: /browser store/ }).click(),
      ]);
      await store.close();
      await button(page, 'Continue').click();
      await expect(
        page.getByRole('heading', { name: '25 checks will run on Google Workspace' }),
      ).toBeVisible();
      await page.getByRole('button', { name: /^AWS/ }).click();
      await expect(page.getByRole('heading', { name: /checks will run on AWS/ })).toBeVisible();
      await expect(page.getByText('Scroll for more')).toBeVisible();
      await expectAccessible(page);

      await button(page, 'Connect AWS').click();
      await expect(overlay(page)).toContainText('Connect AWS');
      await page.keyboard.press('Escape');
      const access = { type: 'keys', accessKeyId: 'testing', secretAccessKey: 'testing' } as const;
      await api(connectAws, { access, detailed_value: { regions: ['us-east-1'] } });
      const rootMfa = page
        .getByRole('listitem')
        .filter({ hasText: /root/i })
        .filter({ hasText: 'New' })
        .first();
      await expect(rootMfa).toContainText(
        /Fix immediately.*Found.*This is an account level opportunity.*Fix It/,
        { timeout: 60_000 },
      );
      await button(page, 'Finish').click();

      await expect(toast(page, /new findings to fix immediately/)).toContainText('Renamed Ltd');
      await button(page, 'Notifications, 1 unread').click();
      await expectAccessible(page);
      await page.getByRole('link', { name: 'Go to inbox' }).click();
      await expect(overlay(page).getByRole('columnheader')).toHaveText([
        'Messages',
        'Date',
        'Action',
      ]);
      await expect(overlay(page)).toContainText(/[A-Z][a-z]{2} \d\d, \d\d:\d\d [AP]M/);
      await button(overlay(page), 'View').click();
      await expect(page).toHaveURL(`${server.origin}/cloudSecurity?priority=1`);
      await expect(button(page, 'Notifications')).toBeVisible();

      await button(page, 'How Cloud Security works').click();
      await expect(overlay(page).getByRole('img')).toHaveJSProperty('naturalWidth', 1280);
      await button(overlay(page), 'Close').click();
      await button(page, 'Dismiss this overview').click();
      await expect(button(page, 'How Cloud Security works')).toBeHidden();
      await page.goto(`${server.origin}/cloudSecurity?inbox=popup`);
      await expect(page.getByRole('list', { name: 'Newest notifications' })).toBeVisible();
      await expect(button(page, 'Mark all as read')).toBeHidden();
      await expect(page.getByText('How Cloud Security works')).toBeHidden();
      await expect(page.locator('.fui-Toast')).toBeHidden();
    } finally {
      await moto.stop();
    }
  },
);
