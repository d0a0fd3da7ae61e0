import { itemsOf } from '../../scanner/platforms/checklist/templates.ts';
import type { Answer } from '../../shared/domain/checklist.ts';
import { JUDGE_EVERY_HOURS, judgeChecklist } from '../checklists/judge.ts';
import { accountOf, settingsFor } from '../checklists/launch.ts';
import { blankAnswer } from '../checklists/queries.ts';
import { saveRows } from '../db/batches.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { newId } from '../ids.ts';
import { insertSource, scheduleFrom } from '../sources/queries.ts';
import { settingsColumn } from '../sources/settings.ts';

const ANSWERED: Record<string, [Answer, note: string]> = {
  mfa: ['yes', 'Required for everyone since the spring.'],
  leavers: ['yes', ''],
  'public-sharing': ['notApplicable', 'It cannot share anything by link.'],
  sso: ['no', 'Comes with the next plan up. To be decided at renewal.'],
  admins: ['yes', ''],
  'shared-accounts': ['no', 'Finance shares one sign-in for month end.'],
};

/** One checklist, half answered. */
export async function addSampleChecklist(
  db: CompanyDb,
  tx: CompanyTransaction,
  loadedAt: number,
): Promise<void> {
  const settings = settingsFor({
    checklistPlatform: 'GENERIC',
    accountId: 'Head office',
    platformName: 'Payroll',
    platformUrl: 'https://payroll.example',
  });
  const source = { id: newId(), account_id: accountOf(settings) };
  const own = { name: '', settings: settingsColumn.write(settings), secret: null };
  const schedule = scheduleFrom(loadedAt, JUDGE_EVERY_HOURS);
  await insertSource(db, { ...source, platform: 'CHECKLIST', ...own, ...schedule }, loadedAt);
  const rows = itemsOf(settings.template).flatMap(({ key, code }) => {
    const [answer, note = ''] = ANSWERED[key] ?? [];
    const given = { note, answered_by: 'Sample data', answered_at: loadedAt };
    return answer ? [{ ...blankAnswer(source.id, code), ...given, answer }] : [];
  });
  await saveRows(db, 'checklist_answers', rows);
  await judgeChecklist(db, tx, { source, settings }, loadedAt);
}
