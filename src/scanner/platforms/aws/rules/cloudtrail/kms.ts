import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const cloudtrailKms = defineRule({
  code: 'aws-cloudtrail-kms',
  priority: 3,
  title: 'Encrypt trail logs with your own key',
  description: 'Checks that each trail encrypts its log files with a KMS key.',
  why: 'The logs map out your whole account. With a key, reading them takes a second permission beyond the bucket’s.',
  steps: [
    'In CloudTrail, open the trail and choose Edit under General details.',
    'Tick Log file SSE-KMS encryption.',
    'Choose New, so that the console writes a key policy that CloudTrail can use, and save.',
  ],
  guide:
    'The key must be in the log bucket’s region. Whatever reads the logs, a SIEM included, will need kms:Decrypt on it.',
  link: 'https://docs.aws.amazon.com/awscloudtrail/latest/userguide/encrypting-cloudtrail-log-files-with-aws-kms.html',
  benchmarks: ['CIS AWS 5.0: 3.5'],
  asset: 'trail',
  needs: ['trail'],
  judge: ({ trail }) =>
    trail.kmsKey
      ? pass(`Logs are encrypted with the key ${idOf(trail.kmsKey)}.`)
      : fail('The trail has no KMS key.'),
  fix: ({ region, resource }) => ({
    cli: script(
      '# Set KEY_ARN to a key whose policy lets CloudTrail use it:',
      shell`aws cloudtrail update-trail --region ${region} --name ${resource} --kms-key-id "$KEY_ARN"`,
    ),
  }),
});
