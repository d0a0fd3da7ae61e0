import { signUpByApi } from './api-setup.ts';
import { button, overlay } from './journey-steps.ts';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './screens-support.ts';

test('an analyst gets around by keyboard, and keeps a filter', async ({ page, server }) => {
  const { keyboard } = page;
  const field = page.getByRole('combobox', { name: 'Go to' });
  const chosen = page
    .getByRole('listbox', { name: 'Results' })
    .getByRole('option', { selected: true });
  async function goTo(search: string, result: RegExp) {
    await keyboard.press('Control+k');
    await keyboard.type(search);
    await expect(field).toBeFocused();
    await expect(field).toHaveValue(search);
    await expect(chosen).toHaveText(result);
    await keyboard.press('Enter');
  }

  await signUpByApi(page, server);
  await page.goto(`${server.origin}/mock`);
  await button(page, 'Explore the sample company').click();
  await expect(page.getByRole('list', { name: 'Fix plan' })).toBeVisible();
  await page.reload();
  await page.getByRole('button', { name: /^Go to/ }).waitFor();
  await goTo('cloud sec', /^Cloud Security/);

  const titles = page.getByRole('list', { name: 'Opportunities' }).getByRole('link');
  await titles.first().waitFor();
  await keyboard.type('jjjk');
  await expect(titles.nth(1)).toBeFocused();
  await keyboard.press('ArrowUp');
  await keyboard.press('Enter');
  await expect(overlay(page)).toContainText((await titles.first().textContent())!);
  await keyboard.press('Escape');
  await expect(titles.first()).toBeFocused();
  await keyboard.type('/key');
  await expect(page).toHaveURL(/q=key$/);

  await button(page, 'Saved filters').click();
  await page.getByLabel('Save the current filter as').fill('Old secrets');
  await keyboard.press('Enter');
  await expect(overlay(page)).toHaveCount(0);
  await goTo('settings sched', /^Schedule/);
  await expect(page.getByRole('tab', { selected: true })).toHaveText(/Schedule/);
  await goTo('old secrets', /^Old secretsCloud Security/);
  await expect(page).toHaveURL(/cloudSecurity\?q=key$/);
  await button(page, 'Saved filters').click();
  await button(page, 'Delete Old secrets').click();
  await expect(page.getByRole('list', { name: 'Saved filters' })).toHaveCount(0);
  await keyboard.press('Escape');

  await page.setViewportSize({ width: 390, height: 800 });
  await page.getByRole('button', { name: /^Go to/ }).click();
  await field.fill('a');
  for (const name of ['Assets', 'People']) {
    await expect(page.getByRole('group', { name }).getByRole('option')).toHaveCount(6);
  }
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  const person = page.getByRole('group', { name: 'People' }).getByRole('option').first();
  const name = await person.locator('[title]').textContent();
  await person.click();
  await expect(overlay(page)).toContainText(name!);
});
