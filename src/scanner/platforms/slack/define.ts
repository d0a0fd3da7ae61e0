import { readBuilders, type Reads } from '../../engine/read.ts';
import { ruleBuilder } from '../../engine/rule.ts';
import type { SlackClient } from './client.ts';
import type { SlackFacts } from './facts.ts';

export const { listing, detail } = readBuilders<SlackClient, SlackFacts>();

export const defineRule = ruleBuilder<SlackFacts>();

export type SlackReads<Names extends keyof SlackFacts> = Reads<
  SlackClient,
  SlackFacts,
  Pick<SlackFacts, Names>
>;

export const HELP = 'https://slack.com/help/articles';

export const IDLE_DAYS = 90;
