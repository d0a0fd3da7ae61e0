import { itemsOf, TEMPLATES, type CodedItem } from '../../scanner/platforms/checklist/templates.ts';
import type {
  Checklist,
  ChecklistItem,
  ChecklistTemplate,
} from '../../shared/contract/checklists.ts';
import { CHECKLIST_PLATFORMS, progressOf } from '../../shared/domain/checklist.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { derivedId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { readSources } from '../sources/queries.ts';
import { settingsColumn, type ChecklistSettings } from '../sources/settings.ts';

export interface Launched {
  source: Pick<Row<'sources'>, 'id' | 'account_id'>;
  settings: ChecklistSettings;
}

export const TEMPLATE_LIST: ChecklistTemplate[] = CHECKLIST_PLATFORMS.map((checklistPlatform) => {
  const { name, summary, items } = TEMPLATES[checklistPlatform];
  return { checklistPlatform, name, summary, itemCount: items.length };
});

export function blankAnswer(sourceId: string, code: string): Row<'checklist_answers'> {
  return {
    id: derivedId('checklist item', sourceId, code),
    source_id: sourceId,
    rule_code: code,
    answer: null,
    answered_by: null,
    answered_at: null,
    note: '',
    evidence: '',
    audited_user_id: null,
    audited_at: null,
  };
}

export async function readLaunched(db: CompanyDb): Promise<Launched[]> {
  return (await readSources(db, ['CHECKLIST'])).flatMap((source) => {
    const settings = settingsColumn.read(source.settings);
    return settings.type === 'checklist' ? [{ source, settings }] : [];
  });
}

export async function requireLaunched(db: CompanyDb, id: string): Promise<Launched> {
  const launched = (await readLaunched(db)).find(({ source }) => source.id === id);
  if (launched) return launched;
  throw new AppError('NOT_FOUND', 'There is no such checklist. It may have been deleted.');
}

export interface StoredItem extends Launched {
  item: CodedItem;
  row: Row<'checklist_answers'>;
}

export async function requireItem(
  db: CompanyDb,
  { integrationId, ruleCode }: { integrationId: string; ruleCode: string },
): Promise<StoredItem> {
  const launched = await requireLaunched(db, integrationId);
  const item = itemsOf(launched.settings.template).find(({ code }) => code === ruleCode);
  if (!item) {
    throw new AppError('NOT_FOUND', `This checklist has no item "${ruleCode}".`, {
      field: 'ruleCode',
    });
  }
  const blank = blankAnswer(integrationId, ruleCode);
  const row = await db
    .selectFrom('checklist_answers')
    .selectAll()
    .where('id', '=', blank.id)
    .executeTakeFirst();
  return { ...launched, item, row: row ?? blank };
}

export function readAnswers(db: CompanyDb, sourceId: string): Promise<Row<'checklist_answers'>[]> {
  return db.selectFrom('checklist_answers').selectAll().where('source_id', '=', sourceId).execute();
}

type FileName = Pick<Row<'checklist_files'>, 'id' | 'name' | 'bytes'>;

function readFileNames(db: CompanyDb, sourceId: string): Promise<FileName[]> {
  return db
    .selectFrom('checklist_files')
    .select(['id', 'name', 'bytes'])
    .where('source_id', '=', sourceId)
    .execute();
}

function describeItem(
  { code, priority, question, why, where }: CodedItem,
  row: Row<'checklist_answers'>,
  files: readonly FileName[],
): ChecklistItem {
  const file = files.find(({ id }) => id === row.id);
  return {
    ruleCode: code,
    priority,
    question,
    why,
    where,
    answer: row.answer,
    answeredBy: row.answered_by,
    answeredAt: isoTime(row.answered_at),
    note: row.note,
    evidence: row.evidence,
    attachment: file ? { name: file.name, bytes: file.bytes } : null,
  };
}

export async function itemView(db: CompanyDb, { item, row }: StoredItem): Promise<ChecklistItem> {
  return describeItem(item, row, await readFileNames(db, row.source_id));
}

export async function checklistView(
  db: CompanyDb,
  { source, settings }: Launched,
  now: number,
): Promise<Checklist> {
  const rows = new Map((await readAnswers(db, source.id)).map((row) => [row.rule_code, row]));
  const files = await readFileNames(db, source.id);
  const items = itemsOf(settings.template).map((item) =>
    describeItem(item, rows.get(item.code) ?? blankAnswer(source.id, item.code), files),
  );
  return {
    integrationId: source.id,
    checklistPlatform: settings.template,
    accountId: settings.accountName,
    platformName: settings.platformName,
    platformUrl: settings.platformUrl,
    progress: progressOf(items, now),
    items,
  };
}

export async function readChecklists(db: CompanyDb, now: number): Promise<Checklist[]> {
  const views = [];
  for (const launched of await readLaunched(db)) views.push(await checklistView(db, launched, now));
  return views;
}
