import type { Call } from '../../../src/scanner/platforms/aws/calls.ts';
import type { Fault, Handler } from '../../support/aws-proxy.ts';
import { type AwsReply, jsonReply } from '../../support/aws-wire.ts';
import { STAND_INS } from './account.ts';

/** For each list: where its reply has the items, and the token for the next page. From the API references. */
export const PAGED: Partial<Record<Call, [lists: string, token: string]>> = {
  'accessanalyzer:ListAnalyzers': ['analyzers', 'nextToken'],
  'acm:ListCertificates': ['CertificateSummaryList', 'NextToken'],
  'dynamodb:ListTables': ['TableNames', 'LastEvaluatedTableName'],
  'ec2:DescribeFlowLogs': ['flowLogSet', 'nextToken'],
  'ec2:DescribeImages': ['imagesSet', 'nextToken'],
  'ec2:DescribeInstances': ['reservationSet', 'nextToken'],
  'ec2:DescribeNetworkAcls': ['networkAclSet', 'nextToken'],
  'ec2:DescribeSecurityGroups': ['securityGroupInfo', 'nextToken'],
  'ec2:DescribeSnapshots': ['snapshotSet', 'nextToken'],
  'ec2:DescribeVolumes': ['volumeSet', 'nextToken'],
  'ec2:DescribeVpcs': ['vpcSet', 'nextToken'],
  'ecr:DescribeRepositories': ['repositories', 'nextToken'],
  'efs:DescribeFileSystems': ['FileSystems', 'NextMarker'],
  'eks:ListClusters': ['clusters', 'nextToken'],
  'elbv2:DescribeListeners': ['Listeners', 'NextMarker'],
  'elbv2:DescribeLoadBalancers': ['LoadBalancers', 'NextMarker'],
  'guardduty:ListDetectors': ['detectorIds', 'nextToken'],
  'iam:GetAccountAuthorizationDetails': [
    'UserDetailList GroupDetailList RoleDetailList Policies',
    'Marker',
  ],
  'iam:ListAccessKeys': ['AccessKeyMetadata', 'Marker'],
  'iam:ListMFADevices': ['MFADevices', 'Marker'],
  'iam:ListRoles': ['Roles', 'Marker'],
  'iam:ListUsers': ['Users', 'Marker'],
  'kms:ListAliases': ['Aliases', 'NextMarker'],
  'kms:ListKeys': ['Keys', 'NextMarker'],
  'lambda:ListFunctions': ['Functions', 'NextMarker'],
  'rds:DescribeDBClusterSnapshots': ['DBClusterSnapshots', 'Marker'],
  'rds:DescribeDBClusters': ['DBClusters', 'Marker'],
  'rds:DescribeDBInstances': ['DBInstances', 'Marker'],
  'rds:DescribeDBSnapshots': ['DBSnapshots', 'Marker'],
  'redshift:DescribeClusters': ['Clusters', 'Marker'],
  's3:ListBuckets': ['Buckets', 'ContinuationToken'],
  'secretsmanager:ListSecrets': ['SecretList', 'NextToken'],
  'sns:ListTopics': ['Topics', 'NextToken'],
  'sqs:ListQueues': ['QueueUrls', 'NextToken'],
};

function pageOf(
  call: Call,
  whole: AwsReply,
  hasItems: boolean,
  next: string | undefined,
): AwsReply {
  const [names, token] = PAGED[call]!;
  const lists = names.split(' ');
  if (whole.body.startsWith('{')) {
    const truncated = call.startsWith('kms:') ? { Truncated: Boolean(next) } : {};
    return jsonReply({
      ...JSON.parse(whole.body),
      ...(hasItems ? {} : { [names]: [] }),
      [token]: next,
      ...truncated,
    });
  }
  let body = whole.body
    .replace(/<IsTruncated>\w+</, `<IsTruncated>${Boolean(next)}<`)
    .replace(new RegExp(`<${token}/>|<${token}>[^<]*</${token}>`), '');
  if (!hasItems)
    for (const list of lists)
      body = body.replace(new RegExp(`<${list}>.*</${list}>`, 's'), `<${list}/>`);
  if (next) body = body.replace(new RegExp(`<${lists[0]} ?/?>`), `<${token}>${next}</${token}>$&`);
  return { ...whole, body };
}

/** Serves a list as three pages with the items on the second. AWS too may send an empty page with a token. */
export function inThreePages(call: Call, lastPage?: Fault): Handler {
  const wholes: AwsReply[] = [];
  return async (request, upstream) => {
    const [, page = '1', index] = /page(\d)of(\d+)/.exec(request.url + request.body) ?? [];
    const whole = async () =>
      ((await STAND_INS[call]?.(request, upstream)) as AwsReply | undefined) ?? upstream();
    const id = index ? Number(index) : wholes.push(await whole()) - 1;
    if (page === '3' && lastPage) return lastPage;
    return pageOf(
      call,
      wholes[id]!,
      page === '2',
      page === '3' ? undefined : `page${Number(page) + 1}of${id}`,
    );
  };
}
