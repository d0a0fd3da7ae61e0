import { defineRule } from '../../define.ts';
import { coversAllPorts } from '../../network.ts';
import { openToInternet } from './open-ports.ts';

export const ec2SgAllPorts = defineRule({
  code: 'aws-ec2-sg-all-ports',
  priority: 1,
  title: 'Remove rules that open every port',
  description:
    'Checks that no security group lets every address reach all traffic, or the whole TCP or UDP range.',
  why: 'The group is then no firewall at all: whatever starts listening on its servers is on the internet.',
  steps: [
    'Find out which ports the group’s servers really serve, from flow logs or from their owner.',
    'In EC2, open the group and choose Edit inbound rules.',
    'Add a rule for each of those ports, then delete the rule named in the evidence.',
  ],
  guide: 'Add the narrow rules first, or the service goes down when the wide one is removed.',
  link: 'https://docs.aws.amazon.com/vpc/latest/userguide/security-group-rules.html',
  benchmarks: ['CIS AWS 5.0: 5.3', 'CIS AWS 5.0: 5.4'],
  asset: 'security-group',
  needs: ['securityGroup'],
  ...openToInternet('every port', (rule) => (coversAllPorts(rule) ? ['every port'] : [])),
});
