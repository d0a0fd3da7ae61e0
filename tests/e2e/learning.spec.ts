import { LESSONS } from '../../resources/course/course.ts';
import { acceptInvite } from '../../src/shared/contract/members.ts';
import { pollNotifications } from '../../src/shared/contract/notifications.ts';
import { getTrainingOverview } from '../../src/shared/contract/training.ts';
import { apiOf, signUpByApi } from './api-setup.ts';
import { button, overlay } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

const FOUR_DAYS_LATER = {
  NODE_OPTIONS: `--import=${import.meta.resolve('../support/later-clock.ts')}`,
  TEST_DAYS_LATER: '4',
};

test('an employee is assigned, falls late, is reminded once, watches, passes and acknowledges', async ({
  page,
  browser,
  server,
  startServer,
}) => {
  await signUpByApi(page, server);
  await page.goto(`${server.origin}/securityTraining?tab=2`);
  await button(page, 'Save policy').click();
  await expect(page.getByText('The answer to this question is required')).toHaveCount(6);
  await expect(page.getByLabel('How often should a new lesson start?')).toBeFocused();
  await button(page, 'Apply all recommended').click();
  await button(page, 'Save policy').click();
  await expect(page.getByText('Policy updated successfully')).toBeVisible();

  await button(page, 'Manage course').click();
  await button(page, 'Enrol people').click();
  await page.getByRole('tab', { name: 'CSV file' }).click();
  const buffer = Buffer.from('Name;Email\nEve Ek;eve@example.com\nNever Joins;never@example.com');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'staff.csv', mimeType: 'text/csv', buffer });
  await button(page, 'Enrol 2 people').click();
  const token = /invite\/(\S+)/.exec(
    await overlay(page)
      .getByRole('listitem')
      .filter({ hasText: 'eve@' })
      .getByText('/invite/')
      .innerText(),
  )![1]!;
  await button(overlay(page), 'Close').click();
  await using eve = await browser.newPage({ reducedMotion: 'reduce' });
  await apiOf(eve.request, server)(acceptInvite, {
    token,
    firstName: 'Eve',
    lastName: 'Ek',
    password: 'four unrelated words',
  });
  await page.getByRole('tab', { name: 'Lessons' }).click();
  await button(page, 'Schedule lessons').click();
  await button(page, 'Schedule').click();
  await expect(page.getByText('0 of 1 passed')).toBeVisible();

  await page.goto(`${server.origin}/policy-library?tab=library&template=passwords`);
  await button(page, 'Use this template').click();
  await button(page, 'Edit').click();
  await page.getByLabel('Text', { exact: true }).fill('## Ours\n\nUse <b>long</b> passwords.');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText(
    'Use <b>long</b> passwords.',
  );
  await button(page, 'Save draft').click();
  for (const action of ['Assign', 'Publish']) {
    await button(page, action).click();
    await button(overlay(page), action).click();
    await expect(overlay(page)).toBeHidden();
  }
  await expect(page.getByText('0 of 2 acknowledged')).toBeVisible();

  await page.goto('about:blank');
  await server.stop();
  const later = await startServer(FOUR_DAYS_LATER);
  const api = apiOf(eve.request, later);
  const reminders = async () =>
    (await api(pollNotifications, {})).data.filter(
      ({ notification_type }) => notification_type === 'SECURITY_TRAINING_VIDEO_WATCH',
    );
  await expect.poll(reminders).toHaveLength(1);
  await page.goto(`${later.origin}/identity-access?tab=opportunities`);
  await page.getByRole('link', { name: 'overdue security lessons' }).click();
  await expect(page.getByRole('list', { name: 'Affected Lesson Videos' })).toHaveText(
    'Spotting phishing1 person overdue',
  );

  await eve.goto(`${later.origin}/saasSecurity`);
  await expect(eve).toHaveURL(/setting$/);
  await eve.goto(`${later.origin}/securityTraining/security-awareness/manage`);
  await expect(eve).toHaveURL(/securityTraining$/);
  await eve.getByRole('link', { name: 'My tasks' }).click();
  await expect(eve.getByRole('list', { name: 'Lessons to do' })).toContainText('Overdue');
  await eve.getByRole('link', { name: 'Watch Video: Spotting phishing' }).click();
  const video = eve.locator('video');
  await button(eve, 'Go to 0:38').click();
  await expect
    .poll(async () => (await api(getTrainingOverview, {})).videos[0]!.userStatus?.position)
    .toBe(38);
  await eve.reload();
  await expect(video).toHaveJSProperty('currentTime', 38);
  await expect(button(eve, 'Take the quiz')).toBeDisabled();
  await expectAccessible(eve);
  await video.evaluate((player: HTMLVideoElement) => {
    player.currentTime = player.duration - 0.2;
    return player.play();
  });
  await button(eve, 'Take the quiz').click();
  for (const { right } of LESSONS[0]!.quiz) {
    await eve.getByRole('radio', { name: right }).check();
    await eve.keyboard.press('Enter');
    await eve.getByRole('button', { name: /Next question|See my result/ }).click();
  }
  await expect(overlay(eve)).toContainText('You passed with 100%');
  await button(eve, 'Done').click();
  await eve.getByRole('link', { name: 'My tasks' }).click();
  await eve.getByRole('link', { name: 'View Policy: ' }).click();
  await button(eve, 'Acknowledge').click();
  await expect(overlay(eve)).toContainText('You acknowledged this version');
  expect(await reminders()).toHaveLength(1);

  await page.reload();
  await expect(overlay(page)).toContainText('Closed');
});
