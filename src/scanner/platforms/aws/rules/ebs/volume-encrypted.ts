import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const ebsVolumeEncrypted = defineRule({
  code: 'aws-ebs-volume-encrypted',
  priority: 2,
  title: 'Encrypt disks',
  description: 'Checks that each EBS volume is encrypted.',
  why: 'Every snapshot of an unencrypted volume is unencrypted too, and readable by whoever it is shared with.',
  steps: [
    'Stop the instance, then in EC2 select the volume and choose Actions, Create snapshot.',
    'From that snapshot, create a volume in the same Availability Zone with Encrypt this volume ticked.',
    'Detach the old volume, attach the new one under the same device name and start the instance.',
    'Delete the old volume and the snapshot once all is well.',
  ],
  guide:
    'A volume cannot be encrypted in place, so this needs downtime. The commands make the encrypted copy; give it the old volume’s type and IOPS, and swap the two yourself.',
  link: 'https://docs.aws.amazon.com/ebs/latest/userguide/ebs-encryption.html',
  benchmarks: ['CIS AWS 5.0: 5.1.1'],
  asset: 'ebs-volume',
  needs: ['volume'],
  judge: ({ volume }) =>
    volume.isEncrypted ? pass('The volume is encrypted.') : fail('The volume is not encrypted.'),
  fix: ({ region, resource }) => ({
    cli: script(
      shell`ZONE=$(aws ec2 describe-volumes --region ${region} --volume-ids ${idOf(resource)} --query 'Volumes[0].AvailabilityZone' --output text)`,
      shell`SNAPSHOT=$(aws ec2 create-snapshot --region ${region} --volume-id ${idOf(resource)} --query SnapshotId --output text)`,
      shell`aws ec2 wait snapshot-completed --region ${region} --snapshot-ids "$SNAPSHOT"`,
      shell`aws ec2 create-volume --region ${region} --availability-zone "$ZONE" --snapshot-id "$SNAPSHOT" --volume-type gp3 --encrypted`,
    ),
  }),
});
