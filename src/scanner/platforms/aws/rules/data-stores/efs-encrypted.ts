import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const efsEncrypted = defineRule({
  code: 'aws-efs-encrypted',
  priority: 2,
  title: 'Encrypt shared file systems',
  description: 'Checks that each EFS file system is encrypted at rest.',
  why: 'Shared drives collect documents and credentials, and most compliance frameworks require them to be encrypted.',
  steps: [
    'In EFS, choose the file system and create a replication to a new one, which is always encrypted.',
    'When it has caught up, stop writing and delete the replication, which makes the copy writable.',
    'Create mount targets for the copy, move the clients to it and delete the old file system.',
  ],
  guide:
    'Encryption is fixed when a file system is created. You pay for both until the old one is deleted.',
  link: 'https://docs.aws.amazon.com/efs/latest/ug/encryption-at-rest.html',
  benchmarks: ['CIS AWS 5.0: 2.3.1'],
  asset: 'efs-file-system',
  needs: ['fileSystem'],
  judge: ({ fileSystem }) =>
    fileSystem.isEncrypted
      ? pass('The file system is encrypted.')
      : fail('The file system is not encrypted.'),
  fix: ({ region, resource }) => ({
    cli: shell`aws efs create-replication-configuration --region ${region} --source-file-system-id ${idOf(resource)} --destinations Region=${region}`,
  }),
});
