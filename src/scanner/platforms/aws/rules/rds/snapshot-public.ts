import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';

export const rdsSnapshotPublic = defineRule({
  code: 'aws-rds-snapshot-public',
  priority: 1,
  title: 'Make database snapshots private',
  description:
    'Checks that no manual snapshot of an RDS instance or cluster can be restored by every AWS account.',
  why: 'Anyone can restore a public snapshot, set a new master password and read every row.',
  steps: [
    'In RDS, open Snapshots, select the snapshot and choose Actions, Share snapshot.',
    'Set its visibility to Private and save.',
    'Work out what data it held, and whether you have to report that.',
  ],
  guide:
    'Copies that others have made stay theirs. Accounts that it is shared with by id keep their access.',
  link: 'https://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/USER_ShareSnapshot.html',
  benchmarks: [],
  asset: 'rds-snapshot',
  needs: ['dbSnapshotSharedWith'],
  judge: ({ dbSnapshotSharedWith: accounts }) => {
    if (accounts.includes('all'))
      return fail(
        'Its restore attribute holds all, so every AWS account can restore it.',
        'public',
      );
    return pass(
      accounts.length > 0
        ? `Only ${inWords(accounts)} can restore it from outside.`
        : 'No other account can restore it.',
    );
  },
  fix: ({ region, name, facts }) => {
    const type = facts.dbSnapshot?.isOfCluster ? 'db-cluster-snapshot' : 'db-snapshot';
    return {
      cli: shell`aws rds modify-${type}-attribute --region ${region} --${type}-identifier ${name} --attribute-name restore --values-to-remove all`,
    };
  },
});
