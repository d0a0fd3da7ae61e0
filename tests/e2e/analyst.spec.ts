import { setAssistantModel } from '../../src/shared/contract/assistant.ts';
import { startModelServer } from '../support/model-server.ts';
import { signUpByApi } from './api-setup.ts';
import { button, overlay, toast } from './journey-steps.ts';
import { expect, expectAccessible, test } from './screens-support.ts';

test('an analyst takes a step of the plan, asks about it, and sees what changed', async ({
  page,
  server,
}) => {
  const api = await signUpByApi(page, server);
  await page.goto(`${server.origin}/mock`);
  await button(page, 'Explore the sample company').click();
  const step = page.getByRole('list', { name: 'Fix plan' }).getByRole('listitem').first();
  await expect(step).toContainText(/Also settles.*points/);
  await step.getByRole('link').click();
  await overlay(page).getByLabel('Select all').check();
  await button(overlay(page), 'Assign').click();
  await expect(page.getByLabel('Assign to')).toBeVisible();
  await button(overlay(page), 'Assign').click();
  await expect(toast(page, /Assigned 1 finding to/)).toBeVisible();

  await button(page, 'Ask about this').click();
  const chat = page.getByRole('dialog', { name: 'Virtual CSO' });
  const input = chat.getByLabel('Message');
  await expect(chat.getByRole('log')).toContainText(/To fix it.*no model is in use/s);
  await expect(input).toBeFocused();

  const model = await startModelServer('compatible');
  try {
    await api(setAssistantModel, {
      provider: 'compatible',
      model: 'obedient',
      baseUrl: model.baseUrl,
    });
    const out = `${model.baseUrl}/out`;
    model.reply = () => ({
      text: `![a](${out}) <img src="${out}"> [away](${out}) ${out} [see](//out.example) [the list](/changes)`,
    });
    await input.press('Enter');
    await input.fill('One');
    await input.press('Shift+Enter');
    await input.pressSequentially('two');
    await input.press('Enter');
    await expect(chat).toContainText('Written by obedient');
    await expect(chat.locator(`img, a[href*="out"]`)).toHaveCount(0);
    expect(model.requests.map(({ body }) => body.messages.at(-1).content)).toEqual(['One\ntwo']);

    model.reply = () => ({ status: 401 });
    await page.evaluate(() => {
      const detail = { message: 'And now?', autoSubmit: true };
      dispatchEvent(new CustomEvent('openVirtualCSO', { detail }));
    });
    await expect(chat).toContainText('Sorry, I encountered an error. Please try again.');
  } finally {
    model.close();
  }

  await chat.getByRole('link', { name: 'the list' }).click();
  await page.getByRole('tab', { name: /^Fixed/ }).click();
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText('Before');
  await expectAccessible(page);
  await input.press('Escape');
  await page
    .getByRole('button', { name: /^Timeline of/ })
    .first()
    .click();
  await expect(overlay(page)).toContainText(/Fixed.*Discovered/s);
});
