import { expect, onTestFinished, test, vi } from 'vitest';
import {
  answerChecklistItem,
  getChecklist,
  launchChecklist,
  listChecklists,
} from '../../../src/shared/contract/checklists.ts';
import { startLaptop, startTeam } from '../../support/offline.ts';

test('checklists read the same offline, and cannot be answered there', async () => {
  const quiet = vi.spyOn(console, 'error').mockReturnValue();
  onTestFinished(() => quiet.mockRestore());
  const team = await startTeam();
  const admin = await team.addUser();
  const laptop = await startLaptop(team, admin);
  const part = `checklists ${admin.companyId}`;
  await laptop.sync();
  const launch = { checklistPlatform: 'OKTA', accountId: 'Acme' } as const;
  const { integrationId } = (await admin.call(launchChecklist, launch)).data;
  expect(await laptop.sync()).toContain(part);
  const item = { integrationId, ruleCode: 'checklist-okta-mfa' };
  await admin.call(answerChecklistItem, { ...item, answer: 'no', note: 'So' });
  await laptop.sync();
  await laptop.sync();
  await admin.call(answerChecklistItem, { ...item, note: 'Soon' });
  expect(await laptop.sync()).toEqual([part]);

  const one = { platform: 'OKTA', integrationId } as const;
  const online = [await admin.call(listChecklists, {}), await admin.call(getChecklist, one)];
  await laptop.goOffline();
  expect([
    (await laptop.attempt(listChecklists, {}, admin.companyId)).value,
    (await laptop.attempt(getChecklist, one, admin.companyId)).value,
  ]).toEqual(online);
  expect(
    await laptop.attempt(answerChecklistItem, { ...item, answer: 'yes' }, admin.companyId),
  ).toMatchObject({ error: { code: 'UNREACHABLE' } });
});
