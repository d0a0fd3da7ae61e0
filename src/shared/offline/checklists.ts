import { z } from 'zod';
import {
  checklist,
  checklistTemplate,
  getChecklist,
  listChecklists,
  type Checklist,
} from '../contract/checklists.ts';
import { progressOf } from '../domain/checklist.ts';
import { definePart, notKept } from './part.ts';

/** Answers go on lapsing while the copy is kept. */
function aged(kept: Checklist, now: number): Checklist {
  return { ...kept, progress: progressOf(kept.items, now) };
}

export const checklistsPart = definePart({
  name: 'checklists',
  summary: 'For offline review: the checklists with their answers, but not their attachments',
  document: z.object({ templates: z.array(checklistTemplate), checklists: z.array(checklist) }),
  answers: (answer) => [
    answer(listChecklists, (_input, { templates, checklists }, { now }) => ({
      data: templates,
      launched: checklists.map((kept) => {
        const { items: _items, ...launched } = aged(kept, now);
        return launched;
      }),
    })),

    answer(getChecklist, ({ platform, integrationId }, { checklists }, { now }) => {
      const kept = checklists.find(
        (each) => each.integrationId === integrationId && each.checklistPlatform === platform,
      );
      if (!kept) throw notKept('This checklist is not kept on this computer.');
      return { data: aged(kept, now) };
    }),
  ],
});
