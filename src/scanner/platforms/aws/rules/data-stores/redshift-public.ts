import { gapOf, Unread } from '../../../../engine/read.ts';
import { fail, pass, unknown } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';

export const redshiftPublic = defineRule({
  code: 'aws-redshift-public',
  priority: 1,
  title: 'Take data warehouses off the internet',
  description:
    'Checks that no Redshift cluster is both publicly accessible and in a security group that opens its port to every address.',
  why: 'A warehouse gathers the company’s data in one place, and here only a password guards it.',
  steps: [
    'In Redshift, choose the cluster and then Actions, Modify publicly accessible setting.',
    'Turn it off and save.',
    'If it has to stay public, limit the security group named in the evidence to known addresses.',
  ],
  guide:
    'Hosted reporting and loading tools often connect over the internet. Allow their published addresses, or use PrivateLink.',
  link: 'https://docs.aws.amazon.com/redshift/latest/mgmt/managing-clusters-vpc.html',
  benchmarks: [],
  asset: 'redshift-cluster',
  needs: ['warehouse'],
  optional: ['warehouseOpenGroups'],
  judge: ({ warehouse: { isPublic, port }, warehouseOpenGroups: groups }) => {
    if (isPublic === null)
      return unknown(
        new Unread(gapOf('it has no PubliclyAccessible.', 'redshift:DescribeClusters')),
      );
    if (!isPublic) return pass('It is not publicly accessible.');
    if (groups instanceof Unread) return unknown(groups);
    return groups.length > 0
      ? fail(
          `It is publicly accessible, and ${inWords(groups)} opens its port ${port} to the internet.`,
          'public',
        )
      : pass(
          'It has a public address, but no security group opens its port to the whole internet.',
        );
  },
  fix: ({ region, name }) => ({
    cli: shell`aws redshift modify-cluster --region ${region} --cluster-identifier ${name} --no-publicly-accessible`,
  }),
});
