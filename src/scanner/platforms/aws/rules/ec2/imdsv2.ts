import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const ec2Imdsv2 = defineRule({
  code: 'aws-ec2-imdsv2',
  priority: 2,
  title: 'Require IMDSv2 on instances',
  description:
    'Checks that each instance either requires session tokens for its metadata service or has that service off.',
  why: 'With the first version, a bug that makes a server fetch a URL is enough to steal its role’s credentials.',
  steps: [
    'In CloudWatch, confirm that the instance’s MetadataNoToken metric is zero.',
    'In EC2, select the instance and choose Actions, Instance settings, Modify instance metadata options.',
    'Set IMDSv2 to Required and save.',
  ],
  guide:
    'No restart is needed. Very old SDKs cannot use tokens, and containers need a hop limit of 2. Change the launch template too, or replacements will fail again.',
  link: 'https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/configuring-IMDS-existing-instances.html',
  benchmarks: ['CIS AWS 5.0: 5.7'],
  asset: 'instance',
  needs: ['instance'],
  judge: ({ instance }) => {
    if (!instance.isMetadataOn) return pass('The metadata service is off.');
    return instance.requiresTokens
      ? pass('The metadata service requires tokens.')
      : fail('The metadata service is on and HttpTokens is not required.');
  },
  fix: ({ region, resource }) => ({
    cli: shell`aws ec2 modify-instance-metadata-options --region ${region} --instance-id ${idOf(resource)} --http-tokens required`,
  }),
});
