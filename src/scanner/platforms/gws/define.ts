import { type AssetRef, readBuilders, type Reads, Unread } from '../../engine/read.ts';
import { type Judgement, type Rule, ruleBuilder, unknown } from '../../engine/rule.ts';
import { type Call, CALLS } from './calls.ts';
import type { GwsFacts } from './facts.ts';
import type { GwsSession } from './session.ts';

export const { listing, detail } = readBuilders<GwsSession, GwsFacts>();

export const defineRule = ruleBuilder<GwsFacts>();

export type GwsReads<Names extends keyof GwsFacts> = Reads<
  GwsSession,
  GwsFacts,
  Pick<GwsFacts, Names>
>;

export type GwsRule = Rule<GwsFacts>;

export function by(call: Call): { service: string; permission: string } {
  return { service: CALLS[call].service, permission: call };
}

export function refOf(kind: string, id: string, name: string): AssetRef {
  return { kind, externalId: id, resource: id, name, region: null, createdAt: null };
}

export function helpPage(answer: number): string {
  return `https://support.google.com/a/answer/${answer}`;
}

/** For a fact that Google's answer left out or left in doubt. */
export function cannotTell(permission: Call, message: string, cure: string): Judgement {
  return unknown(new Unread({ cause: 'unexpected', permission, message, cure }));
}
