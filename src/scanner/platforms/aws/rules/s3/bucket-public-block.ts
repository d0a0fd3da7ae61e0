import { Unread } from '../../../../engine/read.ts';
import { fail, pass, unknown } from '../../../../engine/rule.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';
import { BLOCK_FLAGS } from '../../facts.ts';
import { blockPublicAccess } from './public-access.ts';

export const s3BucketPublicBlock = defineRule({
  code: 'aws-s3-bucket-public-block',
  priority: 2,
  title: 'Block public access on each bucket',
  description:
    'Checks that each of the four Block Public Access settings is on, either on the bucket or for the account.',
  why: 'Without them, a single careless policy or ACL makes the bucket public.',
  steps: [
    'In S3, open the bucket’s Permissions tab.',
    'Under Block public access, choose Edit.',
    'Tick Block all public access and save.',
  ],
  guide:
    'Nothing changes for a bucket that is private today. One that serves files to the public stops doing so.',
  link: 'https://docs.aws.amazon.com/AmazonS3/latest/userguide/configuring-block-public-access-bucket.html',
  benchmarks: ['CIS AWS 5.0: 2.1.4'],
  asset: 'bucket',
  needs: ['bucketPublicBlock'],
  optional: ['accountPublicBlock'],
  judge: ({ bucketPublicBlock, accountPublicBlock }) => {
    const offOnBucket = BLOCK_FLAGS.filter((flag) => !bucketPublicBlock[flag]);
    if (offOnBucket.length === 0) return pass('All four settings are on for the bucket.');
    if (accountPublicBlock instanceof Unread) return unknown(accountPublicBlock);
    const off = offOnBucket.filter((flag) => !accountPublicBlock[flag]);
    return off.length > 0
      ? fail(`Off on both the bucket and the account: ${inWords(off)}.`)
      : pass('The account has on every setting that the bucket has off.');
  },
  fix: blockPublicAccess,
});
