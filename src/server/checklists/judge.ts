import type { ScanOptions } from '../../scanner/engine/platform.ts';
import type { ScanResult } from '../../scanner/engine/result.ts';
import { checklists } from '../../scanner/platforms/checklist/platform.ts';
import type { ChecklistFacts } from '../../scanner/platforms/checklist/rules.ts';
import { itemsOf } from '../../scanner/platforms/checklist/templates.ts';
import { AppError } from '../app-error.ts';
import { tenantWithin, type CompanyDb, type CompanyTransaction } from '../db/tenant.ts';
import { dropScanJob } from '../jobs/queue.ts';
import { storeScan } from '../store/store-scan.ts';
import { readAnswers, type Launched } from './queries.ts';

/** Nothing is read from outside, but a daily scan is what makes old answers lapse. */
export const JUDGE_EVERY_HOURS = 24;

export async function scanChecklist(
  db: CompanyDb,
  { source, settings: { template } }: Launched,
  options: ScanOptions,
): Promise<ScanResult> {
  const stranger = options.rules?.find((rule) =>
    itemsOf(template).every(({ code }) => code !== rule),
  );
  if (stranger) throw new AppError('NOT_FOUND', `This checklist has no item "${stranger}".`);
  const answers: ChecklistFacts['answers'] = {};
  for (const { rule_code, answer, answered_by, answered_at } of await readAnswers(db, source.id)) {
    if (answer && answered_by !== null && answered_at !== null) {
      answers[rule_code] = { answer, by: answered_by, at: answered_at };
    }
  }
  return checklists.scan({ template, account: source.account_id, answers }, options);
}

/** Stores the verdicts in the transaction that changed the answers. */
export async function judgeChecklist(
  db: CompanyDb,
  tx: CompanyTransaction,
  launched: Launched,
  now: number,
): Promise<void> {
  const sourceId = launched.source.id;
  // A scan under way still has the old answers.
  await dropScanJob(db, sourceId);
  const result = await scanChecklist(db, launched, { now });
  await storeScan(tenantWithin(tx, tx.companyId), {
    sourceId,
    result,
    startedAt: now,
    endedAt: now,
    isQuiet: true,
  });
}
