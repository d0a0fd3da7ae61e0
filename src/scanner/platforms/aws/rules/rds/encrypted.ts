import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const rdsEncrypted = defineRule({
  code: 'aws-rds-encrypted',
  priority: 2,
  title: 'Encrypt databases',
  description: 'Checks that the storage of each RDS instance is encrypted.',
  why: 'The backups and snapshots of an unencrypted database are unencrypted too, and can be shared or made public.',
  steps: [
    'In RDS, take a snapshot of the database.',
    'Copy the snapshot with Enable encryption ticked.',
    'Restore the copy as a new database, with the same network and parameter settings.',
    'Point your applications at it, then delete the old one.',
  ],
  guide:
    'Encryption cannot be turned on in place, and writes after the snapshot are not carried over: stop them, or replicate with Database Migration Service. For Aurora, restore a cluster snapshot with a key.',
  link: 'https://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/Overview.Encryption.html',
  benchmarks: ['CIS AWS 5.0: 2.2.1'],
  asset: 'rds-instance',
  needs: ['database'],
  judge: ({ database }) =>
    database.isEncrypted
      ? pass('Its storage is encrypted.')
      : fail('Its storage is not encrypted.'),
  fix: ({ region, name, facts }) => {
    if (facts.database?.cluster) return {};
    const [plain, encrypted] = [`${name}-plain`, `${name}-encrypted`];
    return {
      cli: script(
        shell`aws rds create-db-snapshot --region ${region} --db-instance-identifier ${name} --db-snapshot-identifier ${plain}`,
        shell`aws rds wait db-snapshot-available --region ${region} --db-snapshot-identifier ${plain}`,
        shell`aws rds copy-db-snapshot --region ${region} --source-db-snapshot-identifier ${plain} --target-db-snapshot-identifier ${encrypted} --kms-key-id alias/aws/rds`,
        '# Restore the encrypted copy with the same subnet group, security groups and parameters.',
      ),
    };
  },
});
