import { counted } from '../../../../../shared/counted.ts';
import { fail, pass } from '../../../../engine/rule.ts';
import { defineRule } from '../../define.ts';
import { modifyDatabase } from './modify.ts';

export const rdsBackups = defineRule({
  code: 'aws-rds-backups',
  priority: 2,
  title: 'Turn on database backups',
  description: 'Checks that each RDS instance, read replicas apart, keeps automated backups.',
  why: 'Without them, a bad migration or an attacker’s DROP TABLE cannot be undone.',
  steps: [
    'In RDS, choose the database and then Modify.',
    'Under Backup, set the retention period to 7 days or more.',
    'Apply the change at a quiet time.',
  ],
  guide:
    'Going from 0 days to any other period restarts the database. The command leaves that to the next maintenance window, and the finding stays open until then.',
  link: 'https://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/USER_WorkingWithAutomatedBackups.html',
  benchmarks: [],
  asset: 'rds-instance',
  needs: ['database'],
  judge: ({ database: { isReplica, backupDays } }) => {
    if (isReplica) return null;
    return backupDays > 0
      ? pass(`Backups are kept for ${counted(backupDays, 'day')}.`)
      : fail('The backup retention period is 0 days.');
  },
  fix: (asset) => modifyDatabase(asset, '--backup-retention-period 7'),
});
