import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const ec2PublicIp = defineRule({
  code: 'aws-ec2-public-ip',
  priority: 3,
  title: 'Take public addresses off instances',
  description: 'Checks that no running instance has a public IPv4 address.',
  why: 'With a public address, one wrong firewall rule is all that stands between a server and the internet.',
  steps: [
    'Put a load balancer in front of what the instance serves, and give its subnet a NAT gateway for outgoing traffic.',
    'In EC2, select the instance and choose Actions, Networking, Manage IP addresses.',
    'Turn off Auto-assign public IP, or disassociate its Elastic IP address.',
  ],
  guide:
    'An address that was assigned automatically cannot be had back. Accept the finding for servers that need one, such as a VPN gateway.',
  link: 'https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/working-with-ip-addresses.html',
  benchmarks: [],
  asset: 'instance',
  needs: ['instance'],
  judge: ({ instance: { state, publicAddresses } }) => {
    if (state !== 'running') return null;
    return publicAddresses.length > 0
      ? fail(`It is running with the public address ${inWords(publicAddresses)}.`, 'public')
      : pass('It has no public IPv4 address.');
  },
  fix: ({ region, resource }) => ({
    cli: script(
      shell`INTERFACE=$(aws ec2 describe-instances --region ${region} --instance-ids ${idOf(resource)} --query 'Reservations[0].Instances[0].NetworkInterfaces[0].NetworkInterfaceId' --output text)`,
      '# For an Elastic IP address, use "aws ec2 disassociate-address" instead:',
      shell`aws ec2 modify-network-interface-attribute --region ${region} --network-interface-id "$INTERFACE" --no-associate-public-ip-address`,
    ),
  }),
});
