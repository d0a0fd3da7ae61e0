import { type AssetRef, type Listed, readBuilders, type Reads } from '../../engine/read.ts';
import { type Rule, ruleBuilder, type StoredAsset } from '../../engine/rule.ts';
import { rootArn } from './arn.ts';
import { type Call, partsOf, permissionOf, SERVICES } from './calls.ts';
import type { AwsFacts } from './facts.ts';
import { AwsSession } from './session.ts';

export const { listing, detail } = readBuilders<AwsSession, AwsFacts>();

export const defineRule = ruleBuilder<AwsFacts>();

export type AwsReads<Names extends keyof AwsFacts> = Reads<
  AwsSession,
  AwsFacts,
  Pick<AwsFacts, Names>
>;

export type AwsRule = Rule<AwsFacts>;

export type AwsAsset = StoredAsset<AwsFacts>;

/** A read's service and permission, from the call that it chiefly makes. */
export function by(call: Call): { service: string; permission: string } {
  return { service: SERVICES[partsOf(call)[0]].label, permission: permissionOf(call) };
}

export function regionOf({ region }: AssetRef): string {
  if (region === null) throw new Error('the asset has no known region.');
  return region;
}

/** A listed asset that is known by its ARN. */
export function item<Fact>(
  arn: string,
  name: string,
  region: string | null,
  fact: Fact,
  createdAt?: Date,
): Listed<Fact> & { fact: Fact } {
  return {
    externalId: arn,
    resource: arn,
    name,
    region,
    createdAt: createdAt?.getTime() ?? null,
    fact,
  };
}

/** For a listing's `one`, where the detail read that every rule needs will notice a deletion. */
export async function asStored(
  _aws: AwsSession,
  asset: AssetRef,
): Promise<Listed<{ name: string }>[]> {
  return [{ ...asset, fact: { name: asset.name } }];
}

export function accountAsset(partition: string, account: string): AssetRef {
  const arn = rootArn(partition, account);
  return {
    externalId: arn,
    resource: arn,
    kind: 'account',
    name: account,
    region: 'global',
    createdAt: null,
  };
}

export function regionAsset({ resource }: AssetRef, region: string): AssetRef {
  return {
    externalId: `${resource}/${region}`,
    resource,
    kind: 'region',
    name: region,
    region,
    createdAt: null,
  };
}
