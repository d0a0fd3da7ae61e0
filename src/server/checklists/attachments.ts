import {
  getChecklistAttachment,
  LARGEST_ATTACHMENT_MB,
  setChecklistAttachment,
} from '../../shared/contract/checklists.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import { contentTypeOf, requireFormat } from '../file-formats.ts';
import { handle } from '../http/handle.ts';
import { itemInWords } from './answer.ts';
import { itemView, requireItem } from './queries.ts';

type Checked = Omit<Row<'checklist_files'>, 'id' | 'source_id'>;

function checked(file: { name: string; content: string }): Checked {
  const content = Buffer.from(file.content, 'base64');
  const field = 'file';
  if (content.length > LARGEST_ATTACHMENT_MB * 2 ** 20) {
    throw new AppError('TOO_LARGE', `A file may be at most ${LARGEST_ATTACHMENT_MB} MB.`, {
      field,
    });
  }
  const format = requireFormat({ name: file.name, content }, ['png', 'jpeg', 'pdf'], field);
  return { name: file.name.toWellFormed(), format, bytes: content.length, content };
}

const set = handle(setChecklistAttachment, (input, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const stored = await requireItem(db, input);
    const { id, source_id } = stored.row;
    const file = input.file && checked(input.file);
    const removed = await db
      .deleteFrom('checklist_files')
      .where('id', '=', id)
      .returning('name')
      .executeTakeFirst();
    if (removed) {
      await audit(tx, 'checklist.detached', `Removed ${removed.name} from ${itemInWords(stored)}.`);
    }
    if (file) {
      await db
        .insertInto('checklist_files')
        .values({ id, source_id, ...file })
        .execute();
      await audit(tx, 'checklist.attached', `Attached ${file.name} to ${itemInWords(stored)}.`);
    }
    return itemView(db, stored);
  }),
);

const get = handle(getChecklistAttachment, (input, { tenant }) =>
  tenant.read(async (db) => {
    const { row } = await requireItem(db, input);
    const { format, content } = await db
      .selectFrom('checklist_files')
      .select(['format', 'content'])
      .where('id', '=', row.id)
      .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'This item has no attachment.'));
    // The uploader's name for it is only ever shown as text.
    return {
      fileName: `${row.rule_code}.${format}`,
      contentType: contentTypeOf(format),
      content: new Uint8Array(content),
    };
  }),
);

export const attachmentHandlers = [set, get];
