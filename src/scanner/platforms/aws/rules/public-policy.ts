import type { AssetRef } from '../../../engine/read.ts';
import { fail, type Judgement, pass } from '../../../engine/rule.ts';
import type { AwsAsset } from '../define.ts';
import type { Policy } from '../policy/document.ts';
import { describeGrants, publicGrants, withoutPublicGrants } from '../policy/public-access.ts';

type Fix = (asset: AwsAsset) => { cli?: string };

/** The verdict on a resource whose policy alone decides who can reach it. */
export function judgePolicy(
  policy: Policy | null,
  service: string,
  { resource }: AssetRef,
): Judgement {
  if (!policy) return pass('It has no resource policy, so only this account can use it.');
  const grants = publicGrants(policy, { service, resources: [resource] });
  return grants.length > 0
    ? fail(describeGrants(policy, grants), 'public')
    : pass('No statement in its policy is open to everyone.');
}

/** Writes the stored policy back without its public statements; `command` gets null if none remain. */
export function rewritePolicy(
  fact: 'keyPolicy' | 'topicPolicy' | 'queuePolicy' | 'repositoryPolicy' | 'secretPolicy',
  service: string,
  command: (asset: AwsAsset, policy: Policy | null) => string | null,
): Fix {
  return (asset) => {
    const policy = asset.facts[fact];
    const cli =
      policy &&
      command(asset, withoutPublicGrants(policy, { service, resources: [asset.resource] }));
    return cli ? { cli } : {};
  };
}
