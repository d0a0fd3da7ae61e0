import { assetRef } from '../../engine/asset-ref.ts';
import { type Listed, readBuilders, type Reads } from '../../engine/read.ts';
import { type Rule, ruleBuilder } from '../../engine/rule.ts';
import type { Ms365Facts } from './facts.ts';
import type { Graph } from './graph/graph.ts';

export const { listing, detail } = readBuilders<Graph, Ms365Facts>();

export const defineRule = ruleBuilder<Ms365Facts>();

export type Ms365Reads<Names extends keyof Ms365Facts> = Reads<
  Graph,
  Ms365Facts,
  Pick<Ms365Facts, Names>
>;

export type Ms365Rule = Rule<Ms365Facts>;

export const LEARN = 'https://learn.microsoft.com/en-us';

export function listed<Fact>(
  kind: string,
  object: { id: string; displayName?: string | null; createdDateTime?: string | null },
  fact: Listed<Fact>['fact'],
): Listed<Fact> {
  const { id, displayName, createdDateTime } = object;

  return { ...assetRef(kind, id, displayName || id, createdDateTime), fact };
}
