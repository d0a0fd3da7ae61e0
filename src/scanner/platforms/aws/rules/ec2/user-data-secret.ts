import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';
import { describeSightings } from '../../secrets.ts';

export const ec2UserDataSecret = defineRule({
  code: 'aws-ec2-user-data-secret',
  priority: 1,
  title: 'Take secrets out of instance user data',
  description:
    'Checks each instance’s user data for access keys, private keys and passwords. Parapet notes the line and never keeps the value.',
  why: 'User data is not encrypted. Every process on the instance can read it, and so can anyone with read-only access to EC2.',
  steps: [
    'Treat the secret as leaked, and replace it.',
    'Store the new one in Secrets Manager, and let the instance’s role fetch it at start-up.',
    'Stop the instance, choose Actions, Instance settings, Edit user data, and remove the secret.',
  ],
  guide:
    'User data can be changed only while the instance is stopped, so plan for downtime. Stopping erases instance store volumes and gives up an automatic public address, and an Auto Scaling group replaces a stopped instance. Clean the launch template as well. The commands erase all of the user data.',
  link: 'https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/user-data.html',
  benchmarks: [],
  asset: 'instance',
  needs: ['userDataSecrets'],
  judge: ({ userDataSecrets }) =>
    userDataSecrets.length > 0
      ? fail(`The user data holds ${describeSightings(userDataSecrets)}.`)
      : pass('No secret was found in the user data.'),
  fix: ({ region, resource }) => {
    const target = shell`--region ${region} --instance-ids ${idOf(resource)}`;
    return {
      cli: script(
        `aws ec2 stop-instances ${target}`,
        `aws ec2 wait instance-stopped ${target}`,
        shell`aws ec2 modify-instance-attribute --region ${region} --instance-id ${idOf(resource)} --user-data Value=`,
        `aws ec2 start-instances ${target}`,
      ),
    };
  },
});
