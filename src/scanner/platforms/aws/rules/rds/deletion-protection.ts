import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { modifyDatabase } from './modify.ts';

export const rdsDeletionProtection = defineRule({
  code: 'aws-rds-deletion-protection',
  priority: 3,
  title: 'Protect databases from deletion',
  description:
    'Checks that deletion protection is on for each RDS instance, or for the cluster that it belongs to.',
  why: 'Otherwise one wrong command or Terraform plan removes the database, and its automated backups with it.',
  steps: [
    'In RDS, choose the database, or its cluster, and then Modify.',
    'Tick Enable deletion protection.',
    'Choose Continue and save.',
  ],
  guide:
    'There is no downtime. Automation that tears down short-lived databases will have to turn it off first.',
  link: 'https://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/USER_DeleteInstance.html',
  benchmarks: [],
  asset: 'rds-instance',
  needs: ['database', 'isDeletionProtected'],
  judge: ({ database: { cluster }, isDeletionProtected }) => {
    const where = cluster === null ? '' : ` for its cluster ${cluster}`;
    return isDeletionProtected
      ? pass(`Deletion protection is on${where}.`)
      : fail(`Deletion protection is off${where}.`);
  },
  fix: (asset) => {
    const cluster = asset.facts.database?.cluster;
    return cluster
      ? {
          cli: shell`aws rds modify-db-cluster --region ${asset.region} --db-cluster-identifier ${cluster} --deletion-protection`,
        }
      : modifyDatabase(asset, '--deletion-protection');
  },
});
