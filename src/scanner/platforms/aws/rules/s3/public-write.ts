import { pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { withoutPublicGrants } from '../../policy/public-access.ts';
import { guardedBucket, judgeBucketPolicy } from './public-access.ts';

/** The single actions catch patterns such as s3:*Object, which neither family covers. */
const WRITES = [
  's3:Put*',
  's3:Delete*',
  's3:PutObject',
  's3:PutObjectAcl',
  's3:PutObjectTagging',
  's3:PutObjectVersionAcl',
  's3:PutObjectRetention',
  's3:PutObjectLegalHold',
  's3:PutBucketAcl',
  's3:PutBucketPolicy',
  's3:PutBucketCORS',
  's3:PutBucketLogging',
  's3:PutBucketNotification',
  's3:PutBucketTagging',
  's3:PutBucketVersioning',
  's3:PutBucketWebsite',
  's3:PutLifecycleConfiguration',
  's3:DeleteObject',
  's3:DeleteObjectVersion',
  's3:DeleteBucket',
  's3:DeleteBucketPolicy',
];

export const s3PublicWrite = defineRule({
  code: 'aws-s3-public-write',
  priority: 1,
  title: 'Stop strangers from writing to buckets',
  description:
    'Checks that no bucket policy lets everyone put or delete, unless RestrictPublicBuckets cancels it on the bucket or the account.',
  why: 'Anyone can replace your files with their own, delete them, or store what they like at your expense.',
  steps: [
    'In S3, open the bucket’s Permissions tab and edit the bucket policy.',
    'Remove the Put and Delete actions from the statement named in the evidence.',
    'Look through recent objects for any that you did not put there.',
  ],
  guide:
    'To take uploads from the public, hand out presigned URLs. The command drops each statement that allows public writes, with any reads that the same statement allowed.',
  link: 'https://docs.aws.amazon.com/AmazonS3/latest/userguide/PresignedUrlUploadObject.html',
  benchmarks: [],
  asset: 'bucket',
  needs: ['bucketPolicy'],
  optional: ['bucketPublicBlock', 'accountPublicBlock'],
  judge: (facts, { asset }) =>
    judgeBucketPolicy(facts, asset, WRITES) ??
    pass('No policy statement lets everyone put or delete.'),
  fix: (asset) => {
    const {
      name,
      facts: { bucketPolicy },
    } = asset;
    if (!bucketPolicy) return {};
    const closed = withoutPublicGrants(bucketPolicy, guardedBucket(asset), WRITES);
    return {
      cli: closed
        ? shell`aws s3api put-bucket-policy --bucket ${name} --policy ${closed}`
        : shell`aws s3api delete-bucket-policy --bucket ${name}`,
    };
  },
});
