import { getChecklist, listChecklists } from '../../shared/contract/checklists.ts';
import { AppError } from '../app-error.ts';
import { handle } from '../http/handle.ts';
import { saveAnswer } from './answer.ts';
import { attachmentHandlers } from './attachments.ts';
import { launch } from './launch.ts';
import { checklistView, readChecklists, requireLaunched, TEMPLATE_LIST } from './queries.ts';

const list = handle(listChecklists, async (_input, { tenant, services }) => {
  const checklists = await tenant.read((db) => readChecklists(db, services.now()));
  return {
    data: TEMPLATE_LIST,
    launched: checklists.map(({ items: _items, ...launched }) => launched),
  };
});

const get = handle(getChecklist, ({ platform, integrationId }, { tenant, services }) =>
  tenant.read(async (db) => {
    const launched = await requireLaunched(db, integrationId);
    const { template } = launched.settings;
    if (template !== platform) {
      throw new AppError('NOT_FOUND', `This checklist is of ${template}, not ${platform}.`);
    }
    return { data: await checklistView(db, launched, services.now()) };
  }),
);

export const checklistHandlers = [list, get, launch, saveAnswer, ...attachmentHandlers];
