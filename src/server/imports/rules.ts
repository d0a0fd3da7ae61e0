import { z } from 'zod';
import type { RuleInfo } from '../../scanner/engine/platform.ts';
import { RESULT_LIMITS } from '../../shared/contract/imports.ts';
import { PLATFORM_NAMES, type ImportPlatform } from '../../shared/domain/platform.ts';
import { AppError } from '../app-error.ts';
import { batches } from '../db/batches.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import type { ImportedRule } from './gather.ts';

type Stored = Row<'imported_rules'>;

const textsColumn = jsonColumn(
  z.object({
    asset: z.string(),
    description: z.string(),
    why: z.string(),
    steps: z.array(z.string()).readonly(),
    link: z.string(),
    benchmarks: z.array(z.string()).readonly(),
  }),
);

/** Every rule has a link, and a file may give none. */
const HOME_PAGES: Record<ImportPlatform, string> = {
  PROWLER: 'https://github.com/prowler-cloud/prowler',
  SCUBAGEAR: 'https://github.com/cisagov/ScubaGear',
  SCUBAGOGGLES: 'https://github.com/cisagov/ScubaGoggles',
  NUCLEI: 'https://github.com/projectdiscovery/nuclei-templates',
  OCSF: 'https://schema.ocsf.io',
};

function titleOf({ code, title }: Pick<Stored, 'code' | 'title'>): string {
  return title || code.slice(code.indexOf(':') + 1);
}

/** For the rulebook, which is where everything else finds them. */
export async function readImportedRules(
  db: CompanyDb,
): Promise<(RuleInfo & { platform: ImportPlatform })[]> {
  const rows = await db.selectFrom('imported_rules').selectAll().orderBy('code').execute();
  return rows.map((row) => {
    const texts = textsColumn.read(row.texts);
    return {
      ...texts,
      link: texts.link || HOME_PAGES[row.platform],
      code: row.code,
      platform: row.platform,
      priority: row.priority,
      title: titleOf(row),
      guide: `This finding and its advice were imported (${PLATFORM_NAMES[row.platform]}). To close it, run that tool again after the fix and import its results.`,
      snippets: () => [],
    };
  });
}

/** The newest file describes a rule, unless it is one that has no titles. */
export async function saveImportedRules(
  db: CompanyDb,
  rules: readonly ImportedRule[],
  timeOf: (at: number | undefined) => number,
): Promise<void> {
  const rows = await db.selectFrom('imported_rules').selectAll().execute();
  const stored = new Map(rows.map((row) => [row.code, row]));
  if (stored.size + rules.filter(({ code }) => !stored.has(code)).length > RESULT_LIMITS.rules) {
    throw new AppError(
      'TOO_LARGE',
      `A company may have at most ${RESULT_LIMITS.rules.toLocaleString('en')} imported checks. Nothing was imported.`,
      { cure: 'Remove an import that is no longer needed, under Connectors.' },
    );
  }
  const changed = rules.flatMap((rule): Stored[] => {
    const { code, platform, title, asset, description, why, steps, link, benchmarks } = rule;
    const before = stored.get(code);
    const madeAt = timeOf(rule.at);
    const isBetter =
      !before || (Boolean(title) === Boolean(before.title) ? madeAt >= before.made_at : title);
    if (!isBetter) return [];
    // One account's passes say nothing of how bad another's failures are.
    const priority = rule.hasFailure || !before ? rule.priority : before.priority;
    const texts = textsColumn.write({ asset, description, why, steps, link, benchmarks });
    return [{ code, platform, priority, title, texts, made_at: madeAt }];
  });
  for (const batch of batches(changed)) {
    const codes = batch.map(({ code }) => code);
    await db.deleteFrom('imported_rules').where('code', 'in', codes).execute();
    await db.insertInto('imported_rules').values(batch).execute();
  }
}

/** Call after a source is deleted. */
export async function dropUnusedRules(db: CompanyDb): Promise<void> {
  await db
    .deleteFrom('imported_rules')
    .where('code', 'not in', db.selectFrom('opportunities').select('rule_code'))
    .execute();
}
