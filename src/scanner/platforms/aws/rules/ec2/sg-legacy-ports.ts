import { defineRule } from '../../define.ts';
import { openToInternet, tcpPorts } from './open-ports.ts';

export const ec2SgLegacyPorts = defineRule({
  code: 'aws-ec2-sg-legacy-ports',
  priority: 2,
  title: 'Close FTP, Telnet, SMB and other unsafe ports',
  description:
    'Checks that no security group lets every address reach FTP, Telnet, Windows RPC, NetBIOS, SMB, the Docker API or VNC.',
  why: 'These services send passwords in the clear, ask for none, or have a history of worms.',
  steps: [
    'In EC2, open Security Groups, choose the group and then Edit inbound rules.',
    'Delete the rule named in the evidence.',
    'Move file transfers to SFTP, and the rest behind a VPN.',
  ],
  guide:
    'Partners may still send files by FTP. Limit the rule to their addresses until they have moved.',
  link: 'https://docs.aws.amazon.com/vpc/latest/userguide/security-group-rules.html',
  benchmarks: [],
  asset: 'security-group',
  needs: ['securityGroup'],
  ...openToInternet(
    'any of these ports',
    tcpPorts({
      20: 'FTP data',
      21: 'FTP',
      23: 'Telnet',
      135: 'Windows RPC',
      139: 'NetBIOS',
      445: 'SMB',
      2375: 'the Docker API',
      5900: 'VNC',
    }),
  ),
});
