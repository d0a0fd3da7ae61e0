import { itemsOf, TEMPLATES } from '../../scanner/platforms/checklist/templates.ts';
import { launchChecklist, namedPlatform } from '../../shared/contract/checklists.ts';
import type { RouteInput } from '../../shared/contract/route.ts';
import { websiteOf } from '../../shared/domain/checklist.ts';
import { searchKey } from '../../shared/domain/search-key.ts';
import { AppError } from '../app-error.ts';
import { saveRows } from '../db/batches.ts';
import { handle } from '../http/handle.ts';
import { connectSource } from '../sources/connect-source.ts';
import { settingsColumn, type ChecklistSettings } from '../sources/settings.ts';
import { JUDGE_EVERY_HOURS, judgeChecklist } from './judge.ts';
import { blankAnswer, readLaunched } from './queries.ts';

export function settingsFor(input: RouteInput<typeof launchChecklist>): ChecklistSettings {
  const { checklistPlatform: template, accountId } = input;
  const common = { type: 'checklist', template, accountName: accountId.toWellFormed() } as const;
  if (template !== 'GENERIC') {
    return { ...common, platformName: TEMPLATES[template].name, platformUrl: null };
  }
  const { data, error } = namedPlatform.safeParse({
    accountId,
    platformName: input.platformName ?? '',
    platformUrl: input.platformUrl ?? '',
  });
  if (error) {
    const [issue] = error.issues;
    throw new AppError('INVALID_INPUT', issue?.message ?? error.message, {
      field: issue?.path.join('.'),
    });
  }
  return {
    ...common,
    platformName: data.platformName.toWellFormed(),
    platformUrl: websiteOf(data.platformUrl) ?? null,
  };
}

/** A company's name is often its account name on several services. */
export function accountOf({ platformName, accountName }: ChecklistSettings): string {
  return `${platformName} / ${accountName}`;
}

export const launch = handle(launchChecklist, (input, context) => {
  const settings = settingsFor(input);
  const account = accountOf(settings);
  return context.tenant.write(async (db, tx) => {
    const others = await readLaunched(db);
    if (others.some(({ source }) => searchKey(source.account_id) === searchKey(account))) {
      throw new AppError('CONFLICT', `There is already a checklist for ${account}.`, {
        cure: 'Open that one, or give another account name.',
        field: 'accountId',
      });
    }
    const id = await connectSource(db, context, 'CHECKLIST', account, () => ({
      name: '',
      settings: settingsColumn.write(settings),
      secret: null,
      scanEveryHours: JUDGE_EVERY_HOURS,
    }));
    // Offline copies follow this table, and so learn of the launch.
    const blanks = itemsOf(settings.template).map(({ code }) => blankAnswer(id, code));
    await saveRows(db, 'checklist_answers', blanks);
    const source = { id, account_id: account };
    await judgeChecklist(db, tx, { source, settings }, context.services.now());
    await context.audit(tx, 'checklist.launched', `Launched the checklist ${account}.`);
    return { data: { integrationId: id } };
  });
});
