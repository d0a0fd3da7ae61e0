import type { z } from 'zod';
import { checklistsPart } from '../../shared/offline/checklists.ts';
import { readChecklists, TEMPLATE_LIST } from '../checklists/queries.ts';
import type { PartReader } from './part-reader.ts';

export const checklistsReader: PartReader<z.infer<typeof checklistsPart.document>> = {
  part: checklistsPart,
  revision: { follows: ['checklist_answers', 'checklist_files'] },
  read: (look) =>
    look(async ({ db, services }) => ({
      templates: TEMPLATE_LIST,
      checklists: await readChecklists(db, services.now()),
    })),
};
