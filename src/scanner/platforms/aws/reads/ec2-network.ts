import type { IpPermission, NetworkAclEntry } from '@aws-sdk/client-ec2';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { gapOf, type Listed } from '../../../engine/read.ts';
import { isVast } from '../../cloud/addresses.ts';
import { idOf } from '../arn.ts';
import { type AwsReads, by, detail, listing, regionOf } from '../define.ts';
import type { AclEntry, Permission, SecurityGroup } from '../facts.ts';
import { required } from '../failures.ts';
import { protocolName } from '../network.ts';
import { AwsSession } from '../session.ts';
import { ec2Item } from './ec2-item.ts';
import { regional } from './regional.ts';

const PAGE = { MaxResults: 1000 };

function permissionsOf(permissions: IpPermission[] = []): Permission[] {
  const flat = permissions.flatMap((permission) => {
    const protocol = protocolName(required(permission, 'IpProtocol'));
    const peers = [
      ...(permission.IpRanges ?? []).map((range) => required(range, 'CidrIp')),
      ...(permission.Ipv6Ranges ?? []).map((range) => required(range, 'CidrIpv6')),
      ...(permission.UserIdGroupPairs ?? []).map((pair) => required(pair, 'GroupId')),
      ...(permission.PrefixListIds ?? []).map((list) => required(list, 'PrefixListId')),
    ];
    return peers.map((peer) => ({
      protocol,
      from: permission.FromPort ?? null,
      to: permission.ToPort ?? null,
      peer,
    }));
  });
  return sortBy(
    flat,
    ({ protocol, from, to, peer }) => `${protocol} ${String(from).padStart(5)} ${to} ${peer}`,
  );
}

function readPrefixList(
  aws: AwsSession,
  region: string,
  PrefixListId: string,
): Promise<Pick<Permission, 'entries' | 'gap'>> {
  const call = 'ec2:GetManagedPrefixListEntries';
  return aws.once(`prefix list ${region} ${PrefixListId}`, async () => {
    try {
      const entries = await aws.list(call, region, { PrefixListId, MaxResults: 100 }, 'Entries');
      const ranges = sortedSet(entries.map((entry) => required(entry, 'Cidr')));
      return ranges.some(isVast) ? { entries: ranges } : {};
    } catch (error) {
      return { gap: gapOf(error, call) };
    }
  });
}

async function describeGroups(
  aws: AwsSession,
  region: string,
  id?: string,
): Promise<(Listed<SecurityGroup> & { fact: SecurityGroup })[]> {
  const groups = await aws.list(
    'ec2:DescribeSecurityGroups',
    region,
    id ? { GroupIds: [id] } : PAGE,
    'SecurityGroups',
  );
  const withEntries = async (rule: Permission): Promise<Permission> =>
    rule.peer.startsWith('pl-')
      ? { ...rule, ...(await readPrefixList(aws, region, rule.peer)) }
      : rule;
  const described = groups.map(async (group) => {
    const id = required(group, 'GroupId');
    return ec2Item(
      aws,
      region,
      { type: 'security-group', id, tags: group.Tags, name: group.GroupName },
      {
        id,
        isDefault: group.GroupName === 'default',
        ingress: await Promise.all(permissionsOf(group.IpPermissions).map(withEntries)),
        egress: permissionsOf(group.IpPermissionsEgress),
      },
    );
  });
  return Promise.all(described);
}

function aclEntryOf(entry: NetworkAclEntry): AclEntry {
  return {
    number: required(entry, 'RuleNumber'),
    isAllow: required(entry, 'RuleAction') === 'allow',
    protocol: protocolName(required(entry, 'Protocol')),
    from: entry.PortRange?.From ?? null,
    to: entry.PortRange?.To ?? null,
    peer: entry.CidrBlock || required(entry, 'Ipv6CidrBlock'),
  };
}

export const networkReads: AwsReads<
  'regionSecurityGroups' | 'securityGroup' | 'vpc' | 'regionFlowLogs' | 'flowLogs' | 'aclIngress'
> = {
  regionSecurityGroups: detail({
    ...by('ec2:DescribeSecurityGroups'),
    on: 'region',
    isTransient: true,
    read: async (aws, region) =>
      new Map((await describeGroups(aws, regionOf(region))).map((group) => [group.fact.id, group])),
  }),

  securityGroup: listing({
    ...by('ec2:DescribeSecurityGroups'),
    on: 'region',
    lists: 'security-group',
    needs: ['regionSecurityGroups'],
    goneOn: ['InvalidGroup.NotFound'],
    list: async (_aws, _region, { regionSecurityGroups }) => [...regionSecurityGroups.values()],
    one: (aws, group) => describeGroups(aws, regionOf(group), idOf(group.resource)),
  }),

  vpc: regional('ec2:DescribeVpcs', 'vpc', ['InvalidVpcID.NotFound'], async (aws, region, arn) => {
    const vpcs = await aws.list(
      'ec2:DescribeVpcs',
      region,
      arn ? { VpcIds: [idOf(arn)] } : PAGE,
      'Vpcs',
    );
    // A VPC that is shared with this account has flow logs that only its owner can see.
    return vpcs
      .filter(({ OwnerId = aws.identity.account }) => OwnerId === aws.identity.account)
      .map((vpc) =>
        ec2Item(
          aws,
          region,
          { type: 'vpc', id: required(vpc, 'VpcId'), tags: vpc.Tags },
          { isDefault: vpc.IsDefault === true },
        ),
      );
  }),

  regionFlowLogs: detail({
    ...by('ec2:DescribeFlowLogs'),
    on: 'region',
    isTransient: true,
    read: async (aws, region) => {
      const logs = await aws.list('ec2:DescribeFlowLogs', regionOf(region), PAGE, 'FlowLogs');
      const working = logs.filter(
        (log) => log.FlowLogStatus === 'ACTIVE' && log.DeliverLogsStatus !== 'FAILED',
      );
      const byResource = Map.groupBy(working, (log) => required(log, 'ResourceId'));
      return new Map(
        [...byResource].map(([id, own]) => [
          id,
          sortedSet(own.map((log) => required(log, 'FlowLogId'))),
        ]),
      );
    },
  }),

  flowLogs: detail({
    ...by('ec2:DescribeFlowLogs'),
    on: 'vpc',
    needs: ['regionFlowLogs'],
    read: (_aws, vpc, { regionFlowLogs }) => regionFlowLogs.get(idOf(vpc.resource)) ?? [],
  }),

  aclIngress: regional(
    'ec2:DescribeNetworkAcls',
    'network-acl',
    ['InvalidNetworkAclID.NotFound'],
    async (aws, region, arn) => {
      const acls = await aws.list(
        'ec2:DescribeNetworkAcls',
        region,
        arn ? { NetworkAclIds: [idOf(arn)] } : PAGE,
        'NetworkAcls',
      );
      return acls.map((acl) => {
        const ingress = required(acl, 'Entries')
          .filter((entry) => !required(entry, 'Egress'))
          .map(aclEntryOf);
        const about = { type: 'network-acl', id: required(acl, 'NetworkAclId'), tags: acl.Tags };
        return ec2Item(
          aws,
          region,
          about,
          sortBy(ingress, ({ number, peer }) => `${String(number).padStart(5)} ${peer}`),
        );
      });
    },
  ),
};
