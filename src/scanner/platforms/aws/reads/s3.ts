import type { Bucket, PublicAccessBlockConfiguration } from '@aws-sdk/client-s3';
import { sortBy } from '../../../engine/order.ts';
import { type AssetRef, gapOf, type Listed, ReadError, Unread } from '../../../engine/read.ts';
import { idOf } from '../arn.ts';
import { type AwsReads, by, detail, item, listing, regionOf } from '../define.ts';
import { type AwsFacts, BLOCK_FLAGS, type PublicBlock } from '../facts.ts';
import { nullOn, required } from '../failures.ts';
import { parsePolicy, type Policy } from '../policy/document.ts';
import { AwsSession } from '../session.ts';

const NO_BLOCK = 'NoSuchPublicAccessBlockConfiguration';
const onBucket = { on: 'bucket', goneOn: ['NoSuchBucket'] };

function blockOf(
  reply: { PublicAccessBlockConfiguration?: PublicAccessBlockConfiguration } | null,
): PublicBlock {
  const flags = reply ? required(reply, 'PublicAccessBlockConfiguration') : {};
  return Object.fromEntries(BLOCK_FLAGS.map((flag) => [flag, flags[flag] === true])) as PublicBlock;
}

async function locate(aws: AwsSession, Bucket: string): Promise<string> {
  const { LocationConstraint } = await aws.global('s3:GetBucketLocation', { Bucket });
  return LocationConstraint === 'EU' ? 'eu-west-1' : LocationConstraint || 'us-east-1';
}

async function bucketItem(aws: AwsSession, bucket: Bucket): Promise<Listed<AwsFacts['bucket']>[]> {
  const name = required(bucket, 'Name');
  const arn = aws.arn('s3', '', name, '');
  try {
    const region = bucket.BucketRegion ?? (await locate(aws, name));
    return [item(arn, name, region, { name }, bucket.CreationDate)];
  } catch (error) {
    if (error instanceof ReadError && error.code === 'NoSuchBucket') return [];
    return [
      item(arn, name, null, new Unread(gapOf(error, 's3:GetBucketLocation')), bucket.CreationDate),
    ];
  }
}

function logTargetOf(
  aws: AwsSession,
  { name, region }: Pick<AssetRef, 'name' | 'region'>,
): Promise<string | null> {
  return aws.once(`logging ${name}`, async () => {
    const reply = await aws.call('s3:GetBucketLogging', region ?? (await locate(aws, name)), {
      Bucket: name,
    });
    return reply.LoggingEnabled?.TargetBucket ?? null;
  });
}

/** The buckets of a region that receive access logs, and the first gap met in finding that out. */
function logTargetsIn(
  aws: AwsSession,
  region: string | null,
  buckets: Listed<unknown>[],
): Promise<{ targets: Set<unknown>; failure: unknown }> {
  return aws.once(`log targets ${region}`, async () => {
    // S3 delivers logs only within a region.
    const neighbours = buckets.filter(
      (bucket) => bucket.region === region || bucket.region === null,
    );
    const settled = await Promise.allSettled(
      neighbours.map((bucket) => logTargetOf(aws, bucket).catch(nullOn('NoSuchBucket'))),
    );
    return {
      targets: new Set(settled.map((result) => result.status === 'fulfilled' && result.value)),
      failure: settled.find((result) => result.status === 'rejected')?.reason,
    };
  });
}

/** Who may write logs to a bucket shows in its own policy or ACL, which takes two calls to read. */
async function acceptsLogs(aws: AwsSession, bucket: AssetRef): Promise<boolean> {
  const [policy, grants] = await Promise.all([policyOf(aws, bucket), grantsOf(aws, bucket)]);
  return (
    grants.some(({ group }) => group === 'LogDelivery') ||
    (policy?.Statement ?? []).some(
      ({ Effect, Principal }) =>
        Effect === 'Allow' && Principal?.Service?.includes('logging.s3.amazonaws.com'),
    )
  );
}

function policyOf(aws: AwsSession, bucket: AssetRef): Promise<Policy | null> {
  return aws.once(`bucket policy ${bucket.name}`, async () => {
    const reply = await aws
      .call('s3:GetBucketPolicy', regionOf(bucket), { Bucket: bucket.name })
      .catch(nullOn('NoSuchBucketPolicy'));
    return reply && parsePolicy(required(reply, 'Policy'));
  });
}

function grantsOf(
  aws: AwsSession,
  bucket: AssetRef,
): Promise<{ group: string; permission: string }[]> {
  return aws.once(`bucket acl ${bucket.name}`, async () => {
    const reply = await aws.call('s3:GetBucketAcl', regionOf(bucket), { Bucket: bucket.name });
    const grants = required(reply, 'Grants').flatMap((grant) =>
      grant.Grantee?.URI
        ? [{ group: idOf(grant.Grantee.URI), permission: required(grant, 'Permission') }]
        : [],
    );
    return sortBy(grants, ({ group, permission }) => `${group} ${permission}`);
  });
}

export const s3Reads: AwsReads<
  | 'accountPublicBlock'
  | 'bucket'
  | 'bucketPolicy'
  | 'bucketPublicGrants'
  | 'bucketPublicBlock'
  | 'bucketVersioning'
  | 'bucketLogTarget'
  | 'receivesLogs'
> = {
  accountPublicBlock: detail({
    ...by('s3control:GetPublicAccessBlock'),
    on: 'account',
    read: async (aws) =>
      blockOf(
        await aws
          .global('s3control:GetPublicAccessBlock', { AccountId: aws.identity.account })
          .catch(nullOn(NO_BLOCK)),
      ),
  }),

  bucket: listing({
    ...by('s3:ListBuckets'),
    on: 'account',
    lists: 'bucket',
    list: async (aws) =>
      (await allBuckets(aws)).filter(
        ({ region }) =>
          region === null || aws.chosenRegions.length === 0 || aws.chosenRegions.includes(region),
      ),
    one: async (aws, { name, region, createdAt }) => {
      const found = await bucketItem(aws, { Name: name, BucketRegion: region ?? undefined });
      return found.map((bucket) => ({ ...bucket, createdAt }));
    },
  }),

  bucketPolicy: detail({ ...by('s3:GetBucketPolicy'), ...onBucket, read: policyOf }),

  bucketPublicGrants: detail({
    ...by('s3:GetBucketAcl'),
    ...onBucket,
    read: async (aws, bucket) =>
      (await grantsOf(aws, bucket)).flatMap(({ group, permission }) =>
        group === 'AllUsers' || group === 'AuthenticatedUsers' ? [{ group, permission }] : [],
      ),
  }),

  bucketPublicBlock: detail({
    ...by('s3:GetPublicAccessBlock'),
    ...onBucket,
    read: async (aws, bucket) =>
      blockOf(
        await aws
          .call('s3:GetPublicAccessBlock', regionOf(bucket), { Bucket: bucket.name })
          .catch(nullOn(NO_BLOCK)),
      ),
  }),

  bucketVersioning: detail({
    ...by('s3:GetBucketVersioning'),
    ...onBucket,
    read: async (aws, bucket) =>
      (await aws.call('s3:GetBucketVersioning', regionOf(bucket), { Bucket: bucket.name }))
        .Status ?? null,
  }),

  bucketLogTarget: detail({ ...by('s3:GetBucketLogging'), ...onBucket, read: logTargetOf }),

  receivesLogs: detail({
    ...by('s3:GetBucketLogging'),
    ...onBucket,
    read: async (aws, bucket) => !(await logTargetOf(aws, bucket)) && isLogTarget(aws, bucket),
    // Asking every other bucket is only worth it for one that S3 is allowed to write logs to.
    one: async (aws, bucket) =>
      !(await logTargetOf(aws, bucket)) &&
      (await acceptsLogs(aws, bucket)) &&
      isLogTarget(aws, bucket),
  }),
};

function allBuckets(aws: AwsSession): Promise<Listed<AwsFacts['bucket']>[]> {
  return aws.once('buckets', async () => {
    // Only a paged request is told each bucket's region.
    const buckets = await aws.list(
      's3:ListBuckets',
      aws.identity.home,
      { MaxBuckets: 10_000 },
      'Buckets',
    );
    return (await Promise.all(buckets.map((bucket) => bucketItem(aws, bucket)))).flat();
  });
}

async function isLogTarget(aws: AwsSession, { name, region }: AssetRef): Promise<boolean> {
  const { targets, failure } = await logTargetsIn(aws, region, await allBuckets(aws));
  if (targets.has(name) || failure === undefined) return targets.has(name);
  throw failure;
}
