import { Unread } from '../../../../engine/read.ts';
import { fail, pass, unknown } from '../../../../engine/rule.ts';
import { shell, terraform } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const ebsDefaultEncryption = defineRule({
  code: 'aws-ebs-default-encryption',
  priority: 3,
  title: 'Encrypt new disks by default',
  description: 'Checks that EBS encryption by default is on in each region that has volumes.',
  why: 'It costs nothing, and nobody has to remember to tick the box again.',
  steps: [
    'In EC2, switch to the region and open Settings, then Data protection and security.',
    'Under EBS encryption, choose Manage.',
    'Tick Always encrypt new EBS volumes and save.',
  ],
  guide:
    'Existing volumes stay as they are. Snapshots under the default AWS managed key cannot be shared with other accounts; choose your own key if you do that.',
  link: 'https://docs.aws.amazon.com/ebs/latest/userguide/encryption-by-default.html',
  benchmarks: ['CIS AWS 5.0: 5.1.1'],
  asset: 'region',
  needs: ['encryptsByDefault'],
  optional: ['hasVolumes'],
  judge: ({ encryptsByDefault, hasVolumes }) => {
    if (encryptsByDefault) return pass('New volumes are encrypted by default.');
    if (hasVolumes instanceof Unread) return unknown(hasVolumes);
    return hasVolumes ? fail('The region has volumes, and encryption by default is off.') : null;
  },
  fix: ({ name: region }) => ({
    cli: shell`aws ec2 enable-ebs-encryption-by-default --region ${region}`,
    terraform: terraform('aws_ebs_encryption_by_default', region, { region, enabled: true }),
  }),
});
