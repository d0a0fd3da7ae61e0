import { type AssetRef, Unread } from '../../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../../engine/rule.ts';
import { shell, terraform } from '../../../../engine/snippet.ts';
import type { AwsFacts, PublicBlock } from '../../facts.ts';
import { describeGrants, type Guarded, publicGrants } from '../../policy/public-access.ts';

interface Blocks {
  bucketPublicBlock: PublicBlock | Unread;
  accountPublicBlock: PublicBlock | Unread;
}

export const ALL_BLOCKED =
  'BlockPublicAcls=true,IgnorePublicAcls=true,BlockPublicPolicy=true,RestrictPublicBuckets=true';

export const ALL_BLOCKED_IN_TERRAFORM = {
  block_public_acls: true,
  ignore_public_acls: true,
  block_public_policy: true,
  restrict_public_buckets: true,
};

export function guardedBucket({ resource }: AssetRef): Guarded {
  return { service: 's3', resources: [resource, `${resource}/*`] };
}

/** Fails for a public grant, unless a Block Public Access flag on either level cancels it. */
export function unlessBlocked(grant: string, flag: keyof PublicBlock, blocks: Blocks): Judgement {
  const levels = { bucket: blocks.bucketPublicBlock, account: blocks.accountPublicBlock };
  const [level] =
    Object.entries(levels).find(([, block]) => !(block instanceof Unread) && block[flag]) ?? [];
  if (level) return pass(`It has a public grant, which ${flag} on the ${level} cancels.`);
  const unread = Object.values(levels).find((block) => block instanceof Unread);
  return unread
    ? unknown(unread)
    : fail(`${grant} ${flag} is off on both the bucket and the account.`, 'public');
}

export function judgeBucketPolicy(
  facts: Blocks & Pick<AwsFacts, 'bucketPolicy'>,
  bucket: AssetRef,
  wanted?: readonly string[],
): Judgement | null {
  const { bucketPolicy } = facts;
  const grants = bucketPolicy ? publicGrants(bucketPolicy, guardedBucket(bucket), wanted) : [];
  if (!bucketPolicy || grants.length === 0) return null;
  return unlessBlocked(describeGrants(bucketPolicy, grants), 'RestrictPublicBuckets', facts);
}

export function blockPublicAccess({ name }: AssetRef): { cli: string; terraform: string } {
  return {
    cli:
      shell`aws s3api put-public-access-block --bucket ${name} --public-access-block-configuration ` +
      ALL_BLOCKED,
    terraform: terraform('aws_s3_bucket_public_access_block', name, {
      bucket: name,
      ...ALL_BLOCKED_IN_TERRAFORM,
    }),
  };
}
