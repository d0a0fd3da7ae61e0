import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CreateQueueCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { Page } from '@playwright/test';
import { startAwsProxy, type AwsProxy } from '../support/aws-proxy.ts';
import { ensureMoto, MOTO_ACCOUNT, startMoto, type Moto } from '../support/moto.ts';
import { titleWith } from '../support/peers.ts';
import {
  assetTab,
  button,
  closeDrawer,
  connectAwsWithKeys,
  findingRow,
  openCloudSecurity,
  openOpportunity,
  overlay,
  register,
  toast,
  verifyFix,
} from './journey-steps.ts';
import { changeAnswer, expect, expectAccessible, test } from './screens-support.ts';

const REGION = 'eu-west-1';
const QUEUES = Array.from({ length: 30 }, (_, index) => `queue-${String(index).padStart(2, '0')}`);
const peer = await ensureMoto();

test.describe(titleWith(peer, 'connecting AWS'), () => {
  test.skip(peer.missing !== undefined);
  let moto: Moto;
  let aws: AwsProxy;

  test.beforeAll(async () => {
    moto = await startMoto();
    aws = await startAwsProxy(moto.endpoint, { replay: true });
    const sqs = new SQSClient({
      endpoint: moto.endpoint,
      region: REGION,
      credentials: { accessKeyId: 'testing', secretAccessKey: 'testing' },
    });
    const Statement = [
      { Effect: 'Allow', Principal: '*', Action: 'sqs:SendMessage', Resource: '*' },
    ];
    const Attributes = { Policy: JSON.stringify({ Version: '2012-10-17', Statement }) };
    for (const QueueName of QUEUES)
      await sqs.send(new CreateQueueCommand({ QueueName, Attributes }));
  });

  test.afterAll(async () => {
    await aws.stop();
    await moto.stop();
  });

  test.beforeEach(async ({ page, startServer, dataDir }) => {
    aws.reset();
    const profiles = join(dataDir, 'aws-credentials');
    await writeFile(
      profiles,
      '[audit]\naws_access_key_id=testing\naws_secret_access_key=testing\n',
    );
    const server = await startServer({
      AWS_ENDPOINT_URL: aws.endpoint,
      AWS_SHARED_CREDENTIALS_FILE: profiles,
    });
    await page.goto(server.url);
    await register(page);
  });

  const startConnecting = (page: Page) =>
    page.getByRole('button', { name: /^Connect AWS/ }).click();

  test('by role: the template, a bad ARN, regions, progress, Cancel, settings and Disconnect', async ({
    page,
  }) => {
    await startConnecting(page);
    await expect(page.getByLabel('Profile', { exact: true })).toHaveValue('audit');
    await button(page, 'Prepare the role').click();
    const download = page.waitForEvent('download');
    await button(page, 'Download the template').click();
    const template = await readFile(await (await download).path(), 'utf8');
    expect(template).toContain(
      await page.getByRole('textbox', { name: 'External ID' }).inputValue(),
    );

    await button(page, 'Validate').click();
    await expect(overlay(page).getByText('Role ARN is required!')).toBeVisible();
    await page.getByLabel('Role ARN').fill('not-an-arn');
    await page.keyboard.press('Enter');
    await expect(overlay(page).getByText(/not-an-arn.*ARN/)).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel('Role ARN').fill(`arn:aws:iam::${MOTO_ACCOUNT}:role/Audit`);
    await button(page, 'Validate').click();
    await page.getByLabel('Only some regions').check();
    await button(page, 'Connect and scan').click();
    await expect(overlay(page).getByText('Choose at least one region.')).toBeVisible();
    await page.getByLabel(REGION).check();
    aws.faults.set('sqs:ListQueues', 'stall');
    await button(page, 'Connect and scan').click();

    await expect(
      page.getByText("we're now looking for Security Opportunities and Assets"),
    ).toBeVisible();
    await expect(page.getByRole('progressbar', { name: 'SQS' })).toBeVisible();
    await button(page, 'Cancel scan').click();
    await expect(page.getByText('No scan has finished yet')).toBeVisible();
    aws.reset();
    await button(page, 'Scan now').click();
    await expect(page.getByRole('list', { name: 'What to fix next' })).toBeVisible({
      timeout: 60_000,
    });

    await button(page, 'Connectors').click();
    await button(page, 'Edit').click();
    await page.getByLabel('Label').fill('Payments');
    await page.getByLabel('Scan schedule').selectOption('Every week');
    await button(page, 'Save').click();
    const card = page.getByRole('region', { name: `Payments (${MOTO_ACCOUNT})` });
    await expect(card).toContainText(/Connected.*Online.*Every week.*Profile audit, assuming/);
    await button(card, 'Change regions').click();
    await page.getByLabel('us-east-1').check();
    await button(page, 'Save and scan').click();
    await expect(card).toContainText(/Every week.*eu-west-1, us-east-1/);

    await button(card, 'Disconnect').click();
    const confirmation = page.getByRole('dialog', { name: /^Disconnect/ });
    await expect(confirmation).toContainText('data will be deleted');
    await button(confirmation, 'Disconnect').click();
    await expect(toast(page, 'Disconnect successfully!')).toBeVisible();
    await closeDrawer(page);
    await expect(page.getByText('Time to do some chores!')).toBeVisible();
  });

  test(
    'many assets are paged and accepted together; unread ones stay failing; a broken account says so',
    { tag: '@long' },
    async ({ page }) => {
      await connectAwsWithKeys(page, { regions: [REGION] });
      await openCloudSecurity(page);
      await openOpportunity(page, 'aws-sqs-public');
      await button(overlay(page), 'Next page').click();
      await expect(findingRow(page, 'queue-29')).toBeVisible();
      await page.getByLabel('Select all').check();
      await button(page, 'Select all 30 matching').click();
      await button(page, 'Accept').click();
      await page
        .getByLabel('Why is the risk acceptable for 30 assets?')
        .fill('They hold nothing private.');
      await button(page, 'Submit').click();
      await expect(assetTab(page, 'Exemptions')).toHaveText(/\(30\)/);

      await assetTab(page, 'Exemptions').click();
      await page.getByRole('searchbox', { name: 'Search assets' }).fill('queue-2');
      await expect(page.getByRole('tabpanel').getByRole('listitem')).toHaveCount(10);
      await page.getByLabel('Select all').check();
      await button(page, 'Restore').click();
      await expect(assetTab(page, 'Non-Compliant')).toHaveText(/\(10\)/);

      aws.faults.set('sqs:GetQueueAttributes', 'deny');
      await verifyFix(page, 'queue-20', 'Could not be checked');
      await expect(findingRow(page, 'queue-20')).toContainText('Not rechecked');
      await assetTab(page, 'Not checked').click();
      await expect(findingRow(page, 'queue-20')).toContainText(
        /Access denied.*sqs:GetQueueAttributes/,
      );
      await closeDrawer(page);

      aws.faults.set('sts:GetCallerIdentity', 'deny');
      await button(page, 'Connectors').click();
      await button(page, 'Scan now').click();
      await expect(overlay(page)).toContainText('Offline');
      await closeDrawer(page);
      await expect(page.getByRole('main')).toContainText(
        `For your connected account [ ${MOTO_ACCOUNT} ]:`,
      );
      await expectAccessible(page);
      aws.reset();
      await button(page, 'Re-authenticate').click();
      await page.getByRole('tab', { name: 'Profile' }).click();
      await button(page, 'Validate').click();
      await expect(page.getByLabel(REGION)).toBeChecked();
      await button(page, 'Connect and scan').click();
      await expect(page.getByText('For your connected account')).toBeHidden({ timeout: 60_000 });
    },
  );

  test('a full quota is said before the form, and a scan that never starts times out', async ({
    page,
  }) => {
    await changeAnswer(
      page,
      '**/hasConnectionQuota*',
      (quota) => (quota.hasConnectionQuota = false),
    );
    await startConnecting(page);
    await expect(overlay(page)).toContainText('The maximum connections for AWS');
    await page.unrouteAll();
    await page.clock.install();
    await button(page, 'Review connections').click();

    await changeAnswer(page, '**/integration/status', ({ AWS }) => {
      for (const account of AWS?.accounts ?? []) account.status = 'queued';
    });
    await button(overlay(page), 'Connect AWS').click();
    await page.getByRole('tab', { name: 'Profile' }).click();
    await button(page, 'Validate').click();
    await page.getByLabel('Only some regions').check();
    await page.getByLabel(REGION).check();
    await button(page, 'Connect and scan').click();
    await expect(page.getByText('Connecting', { exact: true })).toBeVisible();
    await page.clock.fastForward('05:30');
    await expect(overlay(page)).toContainText('Connection time out. Please try again.');
    await page.unrouteAll({ behavior: 'wait' });
    await expect(page.getByText('Connected', { exact: true })).toBeVisible();
  });
});
