import { counted } from '../../../../../shared/counted.ts';
import { fail, pass } from '../../../../engine/rule.ts';
import { script } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { revoke } from './open-ports.ts';

export const ec2DefaultSg = defineRule({
  code: 'aws-ec2-default-sg',
  priority: 3,
  title: 'Empty each default security group',
  description:
    'Checks that the default security group of each VPC has no inbound or outbound rules.',
  why: 'Whatever is launched without a group lands in this one, and gets access that nobody chose for it.',
  steps: [
    'In EC2, open Network Interfaces and filter by the group, to see what uses it.',
    'Give each of those a security group of its own.',
    'Open the default group and delete all of its inbound and outbound rules.',
  ],
  guide:
    'The group itself cannot be deleted. Anything still in it loses its network access when the rules go.',
  link: 'https://docs.aws.amazon.com/vpc/latest/userguide/default-security-group.html',
  benchmarks: ['CIS AWS 5.0: 5.5'],
  asset: 'security-group',
  needs: ['securityGroup'],
  judge: ({ securityGroup: { isDefault, ingress, egress } }) => {
    if (!isDefault) return null;
    return ingress.length + egress.length > 0
      ? fail(
          `The default group has ${counted(ingress.length, 'inbound rule')} and ${counted(egress.length, 'outbound rule')}.`,
        )
      : pass('The default group has no rules.');
  },
  fix: (asset) => {
    const { ingress = [], egress = [] } = asset.facts.securityGroup ?? {};
    return {
      cli: script(...revoke(asset, 'ingress', ingress), ...revoke(asset, 'egress', egress)),
    };
  },
});
