import { expect, test } from 'vitest';
import { aws } from '../../../src/scanner/platforms/aws/platform.ts';
import type { Handler } from '../../support/aws-proxy.ts';
import { xmlReply } from '../../support/aws-wire.ts';
import { queryReply, startStandIn } from './stand-in.ts';

const CALL = 'ec2:GetManagedPrefixListEntries';

const fromList = (port: number) =>
  `<item><ipProtocol>tcp</ipProtocol><fromPort>${port}</fromPort><toPort>${port}</toPort><prefixListIds><item><prefixListId>pl-1</prefixListId></item></prefixListIds></item>`;
const GROUPS = xmlReply(
  `<DescribeSecurityGroupsResponse><securityGroupInfo><item><groupId>sg-1</groupId><ipPermissions>${fromList(22)}${fromList(5439)}</ipPermissions></item></securityGroupInfo></DescribeSecurityGroupsResponse>`,
);
const CLUSTERS = queryReply(
  'DescribeClusters',
  '<Clusters><Cluster><ClusterIdentifier>reports</ClusterIdentifier><PubliclyAccessible>true</PubliclyAccessible><Endpoint><Port>5439</Port></Endpoint><VpcSecurityGroups><VpcSecurityGroup><VpcSecurityGroupId>sg-1</VpcSecurityGroupId></VpcSecurityGroup></VpcSecurityGroups></Cluster></Clusters>',
);

/** An office on the first page, and this range on the second. */
function listing(range: string): Handler {
  return ({ body }) => {
    const [cidr, more] = body.includes('NextToken=2')
      ? [range, '']
      : ['203.0.113.0/24', '<nextToken>2</nextToken>'];
    return xmlReply(
      `<GetManagedPrefixListEntriesResponse><entrySet><item><cidr>${cidr}</cidr></item></entrySet>${more}</GetManagedPrefixListEntriesResponse>`,
    );
  };
}

test.each<[string, string, Handler]>([
  ['holds the internet', 'fail', listing('0.0.0.0/0')],
  ['holds only offices', 'pass', listing('198.51.100.0/24')],
  ['cannot be read', 'unknown', () => 'deny'],
])('a port that is open to a prefix list that %s is %s', async (_, verdict, answer) => {
  const { connection, faults } = await startStandIn();
  faults.set('ec2:DescribeSecurityGroups', () => GROUPS);
  faults.set('redshift:DescribeClusters', () => CLUSTERS);
  faults.set(CALL, answer);
  const rules = ['aws-ec2-sg-rdp', 'aws-ec2-sg-ssh', 'aws-redshift-public'];
  const { findings } = await aws.scan(connection, { now: 0, rules });
  const expected =
    verdict === 'unknown' ? { verdict, gap: { permission: CALL, cause: 'denied' } } : { verdict };
  expect(findings).toMatchObject([{ verdict: 'pass' }, expected, expected]);
});
