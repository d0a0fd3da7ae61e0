import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const ebsSnapshotEncrypted = defineRule({
  code: 'aws-ebs-snapshot-encrypted',
  priority: 3,
  title: 'Encrypt disk snapshots',
  description: 'Checks that each of the account’s own EBS snapshots is encrypted.',
  why: 'An unencrypted snapshot can be shared or made public in one call. An encrypted one is useless without its key.',
  steps: [
    'In EC2, open Snapshots, select the snapshot and choose Actions, Copy snapshot.',
    'Tick Encrypt this snapshot and copy it.',
    'When the copy is complete, delete the original.',
  ],
  guide:
    'A snapshot cannot be encrypted in place, and one that backs an AMI cannot be deleted until the AMI is deregistered. Encrypt the volume too, or its next snapshot will fail this check.',
  link: 'https://docs.aws.amazon.com/ebs/latest/userguide/ebs-copy-snapshot.html',
  benchmarks: [],
  asset: 'ebs-snapshot',
  needs: ['snapshot'],
  judge: ({ snapshot }) =>
    snapshot.isEncrypted
      ? pass('The snapshot is encrypted.')
      : fail('The snapshot is not encrypted.'),
  fix: ({ region, resource }) => ({
    cli: script(
      shell`aws ec2 copy-snapshot --region ${region} --source-region ${region} --source-snapshot-id ${idOf(resource)} --encrypted`,
      '# Delete the original once the copy is complete.',
    ),
  }),
});
