import { gapOf, Unread } from '../../../../engine/read.ts';
import { fail, pass, unknown } from '../../../../engine/rule.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';
import { modifyDatabase } from './modify.ts';

export const rdsPublic = defineRule({
  code: 'aws-rds-public',
  priority: 1,
  title: 'Take databases off the internet',
  description:
    'Checks that no RDS instance is publicly accessible. One whose security group also opens its port ranks higher.',
  why: 'A public database is one firewall rule away from everyone who can guess or steal its password.',
  steps: [
    'In RDS, choose the database and then Modify.',
    'Under Connectivity, Additional configuration, choose Not publicly accessible.',
    'Choose Continue, and apply the change immediately.',
  ],
  guide:
    'Clients outside the VPC lose their connection, so give them a VPN or Session Manager port forwarding first. Applying immediately also applies any other pending changes.',
  link: 'https://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/USER_VPC.WorkingWithRDSInstanceinaVPC.html',
  benchmarks: ['CIS AWS 5.0: 2.2.3'],
  asset: 'rds-instance',
  needs: ['database'],
  optional: ['databaseOpenGroups'],
  judge: ({ database: { isPublic, port }, databaseOpenGroups: groups }) => {
    if (isPublic === null)
      return unknown(new Unread(gapOf('it has no PubliclyAccessible.', 'rds:DescribeDBInstances')));
    if (!isPublic) return pass('It is not publicly accessible.');
    if (groups instanceof Unread)
      return fail('It is publicly accessible. Its security groups could not be checked.');
    return groups.length > 0
      ? fail(
          `It is publicly accessible, and ${inWords(groups)} opens its port ${port} to the internet.`,
          'public',
        )
      : fail(
          'It is publicly accessible, though no security group opens its port to the whole internet.',
        );
  },
  fix: (asset) => modifyDatabase(asset, '--no-publicly-accessible --apply-immediately'),
});
