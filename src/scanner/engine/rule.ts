import type { FixSnippet } from '../../shared/contract/remediation.ts';
import type { Exposure, Gap } from '../../shared/domain/verdict.ts';
import type { RuleInfo } from './platform.ts';
import { type AssetRef, Unread } from './read.ts';

export type Judgement =
  | { verdict: 'pass' | 'fail'; evidence: string; exposure: Exposure }
  | { verdict: 'unknown'; gap: Gap };

export interface RuleContext {
  asset: AssetRef;
  account: string;
  now: number;
}

type RuleInput<All, Need extends keyof All, Optional extends keyof All> = Pick<All, Need> & {
  [Name in Optional]: All[Name] | Unread;
};

/** An asset as it was stored: a fact that no scan could read is missing. */
export type StoredAsset<All> = AssetRef & { facts: Partial<All>; account: string };

export interface RuleDefinition<
  All,
  Need extends keyof All,
  Optional extends keyof All,
> extends Omit<RuleInfo, 'snippets'> {
  /** If one of these could not be read, the verdict is unknown and `judge` is not called. */
  needs: readonly Need[];
  /** These reach `judge` as Unread, for a rule that can sometimes be sure without them. */
  optional?: readonly Optional[];
  /**
   * Reads of the account without which no asset can be judged. If one fails, the account gets one
   * unknown finding, where each of thousands of users would have had the same.
   */
  requires?: readonly (keyof All)[];
  /** Null where the rule does not apply to the asset. */
  judge(facts: RuleInput<All, Need, Optional>, context: RuleContext): Judgement | null;
  fix?(asset: StoredAsset<All>): Partial<Record<FixSnippet['tool'], string | undefined>>;
}

export type Rule<
  All,
  Need extends keyof All = keyof All,
  Optional extends keyof All = keyof All,
> = RuleInfo &
  Pick<RuleDefinition<All, Need, Optional>, 'needs' | 'optional' | 'requires' | 'judge'>;

/** A `defineRule` for one platform's facts. */
export function ruleBuilder<All>(): <Need extends keyof All, Optional extends keyof All = never>(
  definition: RuleDefinition<All, Need, Optional>,
) => Rule<All> {
  return (definition) => ({
    ...(definition as RuleDefinition<All, keyof All, keyof All>),
    snippets: (asset, account) => {
      const fix = definition.fix?.({ ...asset, facts: asset.facts as Partial<All>, account });
      return (['cli', 'terraform', 'nginx', 'apache', 'caddy'] as const).flatMap((tool) => {
        const code = fix?.[tool];
        return code ? [{ tool, code }] : [];
      });
    },
  });
}

export function pass(evidence: string): Judgement {
  return { verdict: 'pass', evidence, exposure: 'none' };
}

export function fail(evidence: string, exposure: Exposure = 'none'): Judgement {
  return { verdict: 'fail', evidence, exposure };
}

export function unknown({ gap }: Unread): Judgement {
  return { verdict: 'unknown', gap };
}
