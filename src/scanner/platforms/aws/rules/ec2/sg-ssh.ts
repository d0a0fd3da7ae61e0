import { defineRule } from '../../define.ts';
import { openToInternet, tcpPorts } from './open-ports.ts';

export const ec2SgSsh = defineRule({
  code: 'aws-ec2-sg-ssh',
  priority: 1,
  title: 'Close SSH to the internet',
  description: 'Checks that no security group lets every address reach TCP port 22.',
  why: 'Bots try passwords and stolen keys on every open SSH port, from minutes after it appears.',
  steps: [
    'In EC2, open Security Groups, choose the group and then Edit inbound rules.',
    'Delete the rule named in the evidence, or change its source to your office or VPN range.',
    'For a shell with no open port at all, use Systems Manager Session Manager.',
  ],
  guide:
    'Make sure that you have another way in first. The command removes the whole rule, so if it is a range, add back the ports that must stay open.',
  link: 'https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/changing-security-group.html',
  benchmarks: ['CIS AWS 5.0: 5.3', 'CIS AWS 5.0: 5.4'],
  asset: 'security-group',
  needs: ['securityGroup'],
  ...openToInternet('SSH', tcpPorts({ 22: 'SSH' })),
});
