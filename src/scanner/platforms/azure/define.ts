import { readBuilders, type Reads } from '../../engine/read.ts';
import { type Rule, ruleBuilder } from '../../engine/rule.ts';
import { type Call, CALLS } from './calls.ts';
import type { AzureFacts } from './facts.ts';
import type { Subscription } from './subscription.ts';

export const { listing, detail } = readBuilders<Subscription, AzureFacts>();

export const defineRule = ruleBuilder<AzureFacts>();

export type AzureReads<Names extends keyof AzureFacts> = Reads<
  Subscription,
  AzureFacts,
  Pick<AzureFacts, Names>
>;

export type AzureRule = Rule<AzureFacts>;

export function by(call: Call): { service: string; permission: string } {
  return { service: CALLS[call].service, permission: CALLS[call].action };
}

export function learn(page: string): string {
  return `https://learn.microsoft.com/azure/${page}`;
}

export function cis(version: '5.0' | '2.1', ...items: string[]): string[] {
  return items.map((item) => `CIS Azure ${version}: ${item}`);
}
