import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { shell } from '../../../engine/snippet.ts';
import { cis, defineRule, docs } from '../define.ts';
import { judgeGrants } from './grants.ts';

const OPEN_PERMISSIONS = 'In Cloud Storage, open Buckets, choose the bucket, then Permissions.';

export const STORAGE_RULES = [
  defineRule({
    code: 'gcp-storage-public',
    priority: 1,
    title: 'Make public Cloud Storage buckets private',
    description:
      'Checks that no bucket’s policy or ACL names allUsers or allAuthenticatedUsers, unless public access is prevented.',
    why: 'Bucket names are easy to guess, and scanners try them all day.',
    steps: [
      OPEN_PERMISSIONS,
      'Choose Prevent public access, and confirm.',
      'Remove allUsers and allAuthenticatedUsers from its principals.',
    ],
    guide:
      'A website or download that is served straight from the bucket stops working. Use signed URLs, or exempt a bucket that is meant to be public.',
    link: docs('storage/docs/using-public-access-prevention'),
    benchmarks: cis('5.1'),
    asset: 'bucket',
    needs: ['bucket'],
    optional: ['bucketGrants', 'bucketAcl', 'preventsPublicBuckets'],
    judge: ({ bucket, bucketGrants, bucketAcl, preventsPublicBuckets }) => {
      if (bucket.preventsPublicAccess) return pass('The bucket prevents public access.');
      if (preventsPublicBuckets === true)
        return pass('An organization policy prevents public access.');
      const acl =
        bucketAcl instanceof Unread
          ? bucketAcl
          : bucketAcl.map((entry) => ({
              ...entry,
              role: `${entry.role} in the ACL of ${entry.isForObjects ? 'new objects' : 'the bucket'}`,
            }));
      const judgement = judgeGrants(
        [bucketGrants, acl],
        'Nothing is granted to the public.',
        'public',
      );
      return judgement.verdict === 'fail' && preventsPublicBuckets instanceof Unread
        ? unknown(
            new Unread({
              ...preventsPublicBuckets.gap,
              message: `${judgement.evidence} The bucket is public unless an organization policy prevents it. ${preventsPublicBuckets.gap.message}`,
            }),
          )
        : judgement;
    },
    fix: ({ resource }) => ({
      cli: shell`gcloud storage buckets update ${resource} --public-access-prevention`,
    }),
  }),
  defineRule({
    code: 'gcp-storage-uniform-access',
    priority: 3,
    title: 'Use uniform access on buckets',
    description: 'Checks that each bucket has uniform bucket-level access on.',
    why: 'Otherwise each object has an ACL of its own, and one can be public in a bucket that looks private.',
    steps: [OPEN_PERMISSIONS, 'Under Access control, choose Switch to uniform, and save.'],
    guide:
      'Access that comes only from an ACL ends, so grant it in IAM first. After 90 days the change cannot be undone.',
    link: docs('storage/docs/using-uniform-bucket-level-access'),
    benchmarks: cis('5.2'),
    asset: 'bucket',
    needs: ['bucket'],
    judge: ({ bucket }) =>
      bucket.isUniform
        ? pass('Uniform bucket-level access is on.')
        : fail('Uniform bucket-level access is off, so objects have ACLs of their own.'),
    fix: ({ resource }) => ({
      cli: shell`gcloud storage buckets update ${resource} --uniform-bucket-level-access`,
    }),
  }),
];
