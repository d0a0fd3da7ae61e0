import { type AssetRef, readBuilders, type Reads } from '../../engine/read.ts';
import { type Rule, ruleBuilder } from '../../engine/rule.ts';
import { lastSegment } from '../cloud/paths.ts';
import { type Call, CALLS } from './calls.ts';
import type { GcpFacts } from './facts.ts';
import type { Project } from './project.ts';

export const { listing, detail } = readBuilders<Project, GcpFacts>();

export const defineRule = ruleBuilder<GcpFacts>();

export type GcpReads<Names extends keyof GcpFacts> = Reads<
  Project,
  GcpFacts,
  Pick<GcpFacts, Names>
>;

export type GcpRule = Rule<GcpFacts>;

export function by(call: Call): { service: string; permission: string } {
  return { service: CALLS[call].service, permission: call };
}

/** `name` is the resource's path in its API, such as `projects/P/zones/Z/instances/N`. */
export function refOf(
  name: string,
  location = 'global',
  createdAt: number | null = null,
): Omit<AssetRef, 'kind'> {
  const region = location.toLowerCase();
  return { externalId: name, resource: name, name: lastSegment(name), region, createdAt };
}

export function projectAsset(account: string, name: string): AssetRef {
  return { ...refOf(`projects/${account}`), kind: 'project', name };
}

/** The id that follows a collection in a resource's name, such as its zone after `zones`. */
export function idIn(name: string, collection: string): string {
  const segments = name.split('/');
  const at = segments.findIndex((segment, index) => index % 2 === 0 && segment === collection);
  return at < 0 ? '' : (segments[at + 1] ?? '');
}

export function docs(page: string): string {
  return `https://cloud.google.com/${page}`;
}

export function cis(item: string): string[] {
  return [`CIS GCP 4.0: ${item}`];
}
