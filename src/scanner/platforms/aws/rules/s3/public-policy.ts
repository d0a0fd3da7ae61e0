import { pass } from '../../../../engine/rule.ts';
import { defineRule } from '../../define.ts';
import { blockPublicAccess, judgeBucketPolicy } from './public-access.ts';

export const s3PublicPolicy = defineRule({
  code: 'aws-s3-public-policy',
  priority: 1,
  title: 'Close buckets that a policy makes public',
  description:
    'Checks that no bucket policy lets everyone in, unless RestrictPublicBuckets cancels it on the bucket or the account.',
  why: 'Public buckets are found by automated searches within hours, and anyone can then take what is in them.',
  steps: [
    'In S3, open the bucket’s Permissions tab.',
    'Under Block public access, choose Edit, tick Block all public access and save.',
    'Under Bucket policy, remove the statement named in the evidence, or replace * with the accounts that need access.',
  ],
  guide:
    'This breaks anonymous links and S3 website hosting, and while the public statement remains it shuts out other accounts too. Serve public files through CloudFront with origin access control, or accept the finding for a bucket that is meant to be public.',
  link: 'https://docs.aws.amazon.com/AmazonS3/latest/userguide/access-control-block-public-access.html',
  benchmarks: [],
  asset: 'bucket',
  needs: ['bucketPolicy'],
  optional: ['bucketPublicBlock', 'accountPublicBlock'],
  judge: (facts, { asset }) =>
    judgeBucketPolicy(facts, asset) ??
    pass(
      facts.bucketPolicy
        ? 'No statement in the bucket policy is open to everyone.'
        : 'The bucket has no policy.',
    ),
  fix: blockPublicAccess,
});
