import type { AssetKindInfo, RuleInfo } from '../scanner/engine/platform.ts';
import { platformOf, PLATFORMS } from '../scanner/platforms/registry.ts';
import type { PlatformCode } from '../shared/domain/platform.ts';
import { AppError } from './app-error.ts';

const RULES = new Map(PLATFORMS.flatMap(({ rules }) => rules.map((rule) => [rule.code, rule])));

/** Undefined for a stored code that this version no longer has. */
export function findRule(code: string): RuleInfo | undefined {
  return RULES.get(code);
}

export function requireRule(code: string): RuleInfo {
  const rule = findRule(code);
  if (rule) return rule;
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
