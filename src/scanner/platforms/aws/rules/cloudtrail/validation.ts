import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const cloudtrailValidation = defineRule({
  code: 'aws-cloudtrail-validation',
  priority: 3,
  title: 'Make trail logs tamper-evident',
  description: 'Checks that log file validation is on for each trail.',
  why: 'Signed digests are how you prove that nobody edited or deleted log files to cover their tracks.',
  steps: [
    'In CloudTrail, open Trails and choose the trail.',
    'Under General details, choose Edit.',
    'Tick Log file validation and save.',
  ],
  guide: 'It adds one small digest file an hour, and covers only logs written from then on.',
  link: 'https://docs.aws.amazon.com/awscloudtrail/latest/userguide/cloudtrail-log-file-validation-enabling.html',
  benchmarks: ['CIS AWS 5.0: 3.2'],
  asset: 'trail',
  needs: ['trail'],
  judge: ({ trail }) =>
    trail.isValidated ? pass('Log file validation is on.') : fail('Log file validation is off.'),
  fix: ({ region, resource }) => ({
    cli: shell`aws cloudtrail update-trail --region ${region} --name ${resource} --enable-log-file-validation`,
  }),
});
