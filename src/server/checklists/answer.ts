import { answerChecklistItem } from '../../shared/contract/checklists.ts';
import { ANSWER_NAMES } from '../../shared/domain/checklist.ts';
import { HOUR } from '../../shared/domain/time.ts';
import { fullName } from '../auth/accounts.ts';
import { saveRows } from '../db/batches.ts';
import { handle } from '../http/handle.ts';
import { judgeChecklist } from './judge.ts';
import { itemView, requireItem, type StoredItem } from './queries.ts';

/** Text is saved as it is typed, and one person's typing within this time is one audit entry. */
const ONE_SITTING = HOUR / 4;

export function itemInWords({ item, source }: StoredItem): string {
  return `"${item.question}" in the checklist ${source.account_id}`;
}

export const saveAnswer = handle(answerChecklistItem, (input, { tenant, services, user, audit }) =>
  tenant.write(async (db, tx) => {
    const now = services.now();
    const stored = await requireItem(db, input);
    const before = stored.row;
    const row = {
      ...before,
      note: input.note?.toWellFormed() ?? before.note,
      evidence: input.evidence?.toWellFormed() ?? before.evidence,
    };

    const isEdited = row.note !== before.note || row.evidence !== before.evidence;
    const isSameSitting =
      before.audited_user_id === user.id && now - (before.audited_at ?? 0) < ONE_SITTING;
    if (isEdited && !isSameSitting) {
      row.audited_user_id = user.id;
      row.audited_at = now;
      await audit(tx, 'checklist.noted', `Edited the note or evidence of ${itemInWords(stored)}.`);
    }

    const { answer } = input;
    const isAnswered = answer !== undefined && (answer !== null || before.answer !== null);
    if (isAnswered) {
      row.answer = answer;
      row.answered_by = answer && fullName(user);
      row.answered_at = answer && now;
      const did = answer ? `Answered ${ANSWER_NAMES[answer]}` : 'Withdrew the answer';
      const was = before.answer ? ` It was ${ANSWER_NAMES[before.answer]}.` : '';
      await audit(tx, 'checklist.answered', `${did} to ${itemInWords(stored)}.${was}`);
    }

    if (isEdited || isAnswered) await saveRows(db, 'checklist_answers', [row]);
    if (isAnswered) await judgeChecklist(db, tx, stored, now);
    return itemView(db, { ...stored, row });
  }),
);
