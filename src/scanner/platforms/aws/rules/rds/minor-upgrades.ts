import { fail, pass } from '../../../../engine/rule.ts';
import { defineRule } from '../../define.ts';
import { modifyDatabase } from './modify.ts';

export const rdsMinorUpgrades = defineRule({
  code: 'aws-rds-minor-upgrades',
  priority: 3,
  title: 'Let databases take minor upgrades',
  description:
    'Checks that each RDS instance upgrades to new minor versions automatically. DocumentDB ignores the setting, and is not judged.',
  why: 'Minor versions carry the engine’s security fixes, and upgrades left to hand tend not to happen.',
  steps: [
    'In RDS, choose the database and then Modify.',
    'Under Maintenance, tick Enable auto minor version upgrade.',
    'Check that the maintenance window falls at a quiet time, and save.',
  ],
  guide:
    'Changing the setting needs no restart. Each upgrade later causes a short outage in the maintenance window.',
  link: 'https://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/USER_UpgradeDBInstance.Upgrading.html',
  benchmarks: ['CIS AWS 5.0: 2.2.2'],
  asset: 'rds-instance',
  needs: ['database'],
  judge: ({ database }) => {
    if (database.engine === 'docdb') return null;
    return database.hasMinorUpgrades
      ? pass('Minor versions are applied automatically.')
      : fail('Automatic minor version upgrades are off.');
  },
  fix: (asset) => modifyDatabase(asset, '--auto-minor-version-upgrade'),
});
