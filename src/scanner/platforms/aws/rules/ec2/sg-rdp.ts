import { defineRule } from '../../define.ts';
import { openToInternet, tcpPorts } from './open-ports.ts';

export const ec2SgRdp = defineRule({
  code: 'aws-ec2-sg-rdp',
  priority: 1,
  title: 'Close Remote Desktop to the internet',
  description: 'Checks that no security group lets every address reach TCP port 3389.',
  why: 'Exposed Remote Desktop is among the most common ways that ransomware gets in.',
  steps: [
    'In EC2, open Security Groups, choose the group and then Edit inbound rules.',
    'Delete the rule named in the evidence, or change its source to your VPN range.',
    'Reach Windows servers through Systems Manager Fleet Manager or a VPN.',
  ],
  guide:
    'Tell those who connect from home before you close it, and look in the Windows security log for sign-ins that you do not know. The command removes the whole rule, with any other ports in its range.',
  link: 'https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/changing-security-group.html',
  benchmarks: ['CIS AWS 5.0: 5.3', 'CIS AWS 5.0: 5.4'],
  asset: 'security-group',
  needs: ['securityGroup'],
  ...openToInternet('Remote Desktop', tcpPorts({ 3389: 'Remote Desktop' })),
});
