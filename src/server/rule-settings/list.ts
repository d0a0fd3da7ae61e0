import type { RuleSetting } from '../../shared/contract/rule-settings.ts';
import { readRulebook, type CompanyRule } from '../catalogue.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';

/** The rules that the company or its provider has switched off or given another priority. */
export async function listRuleSettings(db: CompanyDb): Promise<RuleSetting[]> {
  return (await readRulebook(db))
    .all()
    .filter(({ isOff, priority, usualPriority }) => isOff || priority !== usualPriority)
    .flatMap((rule) => settingView(rule) ?? []);
}

export function settingView({
  code,
  title,
  usualPriority,
  setting,
}: CompanyRule): RuleSetting | null {
  if (!setting) return null;
  return {
    ruleCode: code,
    title,
    usualPriority,
    priority: setting.priority,
    reason: setting.reason,
    isFromProvider: setting.scope === 'provider',
    setBy: setting.set_by,
    setAt: isoTime(setting.set_at),
  };
}
