import { pass } from '../../../../engine/rule.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';
import { blockPublicAccess, unlessBlocked } from './public-access.ts';

const GROUPS = { AllUsers: 'everyone', AuthenticatedUsers: 'every AWS customer' };

export const s3PublicAcl = defineRule({
  code: 'aws-s3-public-acl',
  priority: 1,
  title: 'Remove public grants from bucket ACLs',
  description:
    'Checks that no bucket ACL grants to everyone or to all AWS users, unless IgnorePublicAcls cancels it on the bucket or the account.',
  why: 'Such a grant lets strangers list or change the bucket. “Authenticated users” means any AWS customer, not only yours.',
  steps: [
    'In S3, open the bucket’s Permissions tab.',
    'Under Access control list, choose Edit and clear the boxes for Everyone and Authenticated users group.',
    'Under Block public access, tick Block all public access.',
    'Under Object Ownership, choose ACLs disabled if nothing else relies on them.',
  ],
  guide:
    'Blocking public access also cancels public ACLs on single objects, so links to those stop working.',
  link: 'https://docs.aws.amazon.com/AmazonS3/latest/userguide/about-object-ownership.html',
  benchmarks: [],
  asset: 'bucket',
  needs: ['bucketPublicGrants'],
  optional: ['bucketPublicBlock', 'accountPublicBlock'],
  judge: (facts) => {
    const grants = facts.bucketPublicGrants.map(
      ({ group, permission }) => `${permission} to ${GROUPS[group]} (${group})`,
    );
    return grants.length > 0
      ? unlessBlocked(`The ACL grants ${inWords(grants)}.`, 'IgnorePublicAcls', facts)
      : pass('The ACL has no public grant.');
  },
  fix: blockPublicAccess,
});
