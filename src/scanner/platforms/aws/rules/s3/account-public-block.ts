import { fail, pass } from '../../../../engine/rule.ts';
import { shell, terraform } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';
import { BLOCK_FLAGS } from '../../facts.ts';
import { ALL_BLOCKED, ALL_BLOCKED_IN_TERRAFORM } from './public-access.ts';

export const s3AccountPublicBlock = defineRule({
  code: 'aws-s3-account-public-block',
  priority: 2,
  title: 'Block public access to S3 for the whole account',
  description: 'Checks that all four Block Public Access settings are on for the account.',
  why: 'This one switch stops any bucket, now or later, from being made public by mistake.',
  steps: [
    'In S3, choose Block Public Access settings for this account.',
    'Choose Edit, tick Block all public access and save.',
  ],
  guide:
    'It overrides every bucket at once. First look at the open findings about public buckets, and move those that must stay public behind CloudFront or to an account of their own.',
  link: 'https://docs.aws.amazon.com/AmazonS3/latest/userguide/configuring-block-public-access-account.html',
  benchmarks: ['CIS AWS 5.0: 2.1.4'],
  asset: 'account',
  needs: ['accountPublicBlock'],
  judge: ({ accountPublicBlock }) => {
    const off = BLOCK_FLAGS.filter((flag) => !accountPublicBlock[flag]);
    return off.length > 0
      ? fail(`Off for the account: ${inWords(off)}.`)
      : pass('All four settings are on for the account.');
  },
  fix: ({ account }) => ({
    cli:
      shell`aws s3control put-public-access-block --account-id ${account} --public-access-block-configuration ` +
      ALL_BLOCKED,
    terraform: terraform('aws_s3_account_public_access_block', 'account', {
      account_id: account,
      ...ALL_BLOCKED_IN_TERRAFORM,
    }),
  }),
});
