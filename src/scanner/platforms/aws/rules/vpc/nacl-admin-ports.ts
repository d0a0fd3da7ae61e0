import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { holds } from '../../../cloud/addresses.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';
import type { AclEntry } from '../../facts.ts';
import { coversTcpPort, openRules } from '../../network.ts';

const ADMIN_PORTS = [22, 3389];

function openings(entries: readonly AclEntry[]): { port: number; entry: AclEntry }[] {
  const inOrder = entries.toSorted((a, b) => a.number - b.number);
  return ADMIN_PORTS.flatMap((port) => {
    const matching = inOrder.filter((entry) => coversTcpPort(entry, port));
    const peers = matching.map(({ peer }) => peer);
    const reached = matching.filter(
      ({ isAllow, peer }, place) => isAllow && !holds(peers.slice(0, place), peer),
    );
    return openRules(reached).map((entry) => ({ port, entry }));
  });
}

export const vpcNaclAdminPorts = defineRule({
  code: 'aws-vpc-nacl-admin-ports',
  priority: 3,
  title: 'Deny SSH and Remote Desktop in network ACLs',
  description:
    'Checks that the first inbound entry to match TCP 22 or 3389 from anywhere is not an allow, for IPv4 and for IPv6.',
  why: 'A network ACL is the second lock: it holds even when someone opens a security group by mistake.',
  steps: [
    'In VPC, open Network ACLs, choose the ACL and then Edit inbound rules.',
    'Add allow entries for TCP 22 and 3389 from your own ranges, the VPC’s included.',
    'After those, and before the entry named in the evidence, add deny entries for both ports from anywhere.',
  ],
  guide:
    'Entries apply in the order of their numbers, and to traffic between subnets too. Add your own allows first, with lower numbers, or the commands will cut off your SSH and Remote Desktop.',
  link: 'https://docs.aws.amazon.com/vpc/latest/userguide/vpc-network-acls.html',
  benchmarks: ['CIS AWS 5.0: 5.2'],
  asset: 'network-acl',
  needs: ['aclIngress'],
  judge: ({ aclIngress }) => {
    const found = openings(aclIngress).map(
      ({ port, entry }) => `Entry ${entry.number} allows TCP ${port} from ${entry.peer}.`,
    );
    return found.length > 0
      ? fail(found.join(' '))
      : pass('Neither TCP 22 nor 3389 is allowed from anywhere.');
  },
  fix: ({ region, resource, facts: { aclIngress = [] } }) => {
    const taken = new Set(aclIngress.map(({ number }) => number));
    const commands: string[] = [];
    for (const { port, entry } of openings(aclIngress)) {
      let number = entry.number;
      while (taken.has(number)) number -= 1;
      // With no free number before the allow, the entries have to be renumbered by hand.
      if (number < 1) return {};
      taken.add(number);
      const source = entry.peer.includes(':') ? 'ipv6-cidr-block' : 'cidr-block';
      commands.push(
        shell`aws ec2 create-network-acl-entry --region ${region} --network-acl-id ${idOf(resource)} --ingress --rule-number ${number} --protocol tcp --port-range From=${port},To=${port} --${source} ${entry.peer} --rule-action deny`,
      );
    }
    return { cli: script(...commands) };
  },
});
