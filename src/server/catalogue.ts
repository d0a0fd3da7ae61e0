import type { AssetKindInfo, RuleInfo } from '../scanner/engine/platform.ts';
import { platformOf, PLATFORMS } from '../scanner/platforms/registry.ts';
import type { PlatformCode } from '../shared/domain/platform.ts';
import type { Priority } from '../shared/domain/priority.ts';
import { AppError } from './app-error.ts';
import type { Row } from './db/schema.ts';
import type { CompanyDb } from './db/tenant.ts';
import { readImportedRules } from './imports/rules.ts';

/** A rule as one company has it: `priority` is the one in force there. */
export interface CompanyRule extends RuleInfo {
  platform: PlatformCode;
  usualPriority: Priority;
  /** Its findings are still stored, but nothing shows or counts them. */
  isOff: boolean;
  setting?: Row<'rule_settings'>;
}

export interface Rulebook {
  /** Undefined for a stored code that this version no longer has. */
  find: (code: string) => CompanyRule | undefined;
  /** Undefined too for a rule that is switched off. Whatever ranks, grades or alerts uses this. */
  active: (code: string) => CompanyRule | undefined;
  require: (code: string) => CompanyRule;
  all: () => CompanyRule[];
}

const BUILT_IN = new Map<string, CompanyRule>(
  PLATFORMS.flatMap(({ code: platform, rules }) =>
    rules.map((rule) => [
      rule.code,
      { ...rule, platform, usualPriority: rule.priority, isOff: false },
    ]),
  ),
);

/**
 * The one place where a company's rules get their titles and priorities. With `clients`, they are
 * as a provider has set them for its clients.
 */
export async function readRulebook(
  db: CompanyDb,
  scope: 'company' | 'clients' = 'company',
): Promise<Rulebook> {
  const settings = await db
    .selectFrom('rule_settings')
    .selectAll()
    .where('scope', 'in', scope === 'company' ? ['company', 'provider'] : ['clients'])
    // The company's own choice comes last, and so replaces its provider's.
    .orderBy('scope', 'desc')
    .execute();
  const imported = scope === 'company' ? await readImportedRules(db) : [];
  const own = new Map<string, CompanyRule>(
    imported.map((rule) => [rule.code, { ...rule, usualPriority: rule.priority, isOff: false }]),
  );
  const find: Rulebook['find'] = (code) => own.get(code) ?? BUILT_IN.get(code);
  for (const setting of settings) {
    const rule = find(setting.rule_code);
    if (!rule) continue;
    const priority = setting.priority ?? rule.usualPriority;
    own.set(rule.code, { ...rule, priority, isOff: setting.priority === null, setting });
  }
  return {
    find,
    active: (code) => (find(code)?.isOff ? undefined : find(code)),
    require: (code) => find(code) ?? noSuchRule(code),
    all: () => [...new Map([...BUILT_IN, ...own]).values()],
  };
}

/** As compiled in, for work that has no company. Anything shown to one reads its rulebook. */
export function findRule(code: string): RuleInfo | undefined {
  return BUILT_IN.get(code);
}

/** As compiled in, like `findRule`. */
export function requireRule(code: string): RuleInfo {
  return findRule(code) ?? noSuchRule(code);
}

function noSuchRule(code: string): never {
  throw new AppError('NOT_FOUND', `There is no rule "${code}".`, {
    cure: '`parapet rules` lists every rule.',
    field: 'ruleCode',
  });
}

export function kindInfo(platform: PlatformCode, kind: string): AssetKindInfo {
  const kinds = platformOf(platform)?.kinds;
  return kinds?.[kind] ?? { name: kind, description: '' };
}

export function rulesOf(platform: PlatformCode): readonly RuleInfo[] {
  return platformOf(platform)?.rules ?? [];
}
