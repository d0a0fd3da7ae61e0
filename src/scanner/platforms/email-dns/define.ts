import { type AssetRef, readBuilders } from '../../engine/read.ts';
import { type Rule, ruleBuilder } from '../../engine/rule.ts';
import type { DomainConnection } from './connection.ts';
import type { Dns } from './dns/dns.ts';
import type { DomainFacts } from './facts.ts';

export interface DomainClient extends DomainConnection {
  dns: Dns;
  signal: AbortSignal;
}

export const { detail } = readBuilders<DomainClient, DomainFacts>();

export const defineRule = ruleBuilder<DomainFacts>();

export type DomainRule = Rule<DomainFacts>;

export function domainAsset(domain: string): AssetRef {
  return {
    kind: 'domain',
    externalId: domain,
    resource: domain,
    name: domain,
    region: null,
    createdAt: null,
  };
}

export function rfc(number: number): string {
  return `https://www.rfc-editor.org/rfc/rfc${number}`;
}
