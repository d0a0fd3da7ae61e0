import { sortedSet } from '../../../engine/order.ts';
import { idOf } from '../arn.ts';
import { type AwsReads, by, detail, item, regionOf } from '../define.ts';
import { required } from '../failures.ts';
import { groupsOpening } from '../network.ts';
import { regional, regionalNames } from './regional.ts';

export const dataStoreReads: AwsReads<
  'warehouse' | 'warehouseOpenGroups' | 'table' | 'hasPointInTimeRecovery' | 'fileSystem'
> = {
  warehouse: regional(
    'redshift:DescribeClusters',
    'redshift-cluster',
    ['ClusterNotFoundFault'],
    async (aws, region, arn) => {
      const clusters = await aws.list(
        'redshift:DescribeClusters',
        region,
        { ClusterIdentifier: arn && idOf(arn) },
        'Clusters',
      );
      return clusters.map((cluster) => {
        const name = required(cluster, 'ClusterIdentifier');
        const endpoint = {
          isPublic: cluster.PubliclyAccessible ?? null,
          port: cluster.Endpoint?.Port ?? null,
          securityGroups: sortedSet(
            (cluster.VpcSecurityGroups ?? []).map((group) => required(group, 'VpcSecurityGroupId')),
          ),
        };
        return item(
          aws.arn('redshift', region, `cluster:${name}`),
          name,
          region,
          endpoint,
          cluster.ClusterCreateTime,
        );
      });
    },
  ),

  warehouseOpenGroups: detail({
    ...by('ec2:DescribeSecurityGroups'),
    on: 'redshift-cluster',
    needs: ['warehouse', 'regionSecurityGroups'],
    read: (_aws, _asset, { warehouse, regionSecurityGroups }) =>
      groupsOpening(warehouse, regionSecurityGroups),
  }),

  table: regionalNames('dynamodb:ListTables', 'dynamodb-table', async (aws, region) => {
    const names = await aws.list('dynamodb:ListTables', region, {}, 'TableNames');
    return names.map((name) => ({ name, arn: aws.arn('dynamodb', region, `table/${name}`) }));
  }),

  hasPointInTimeRecovery: detail({
    ...by('dynamodb:DescribeContinuousBackups'),
    on: 'dynamodb-table',
    goneOn: ['TableNotFoundException'],
    read: async (aws, table) => {
      const reply = await aws.call('dynamodb:DescribeContinuousBackups', regionOf(table), {
        TableName: table.name,
      });
      return (
        required(reply, 'ContinuousBackupsDescription').PointInTimeRecoveryDescription
          ?.PointInTimeRecoveryStatus === 'ENABLED'
      );
    },
  }),

  fileSystem: regional(
    'efs:DescribeFileSystems',
    'efs-file-system',
    ['FileSystemNotFound'],
    async (aws, region, arn) => {
      const systems = await aws.list(
        'efs:DescribeFileSystems',
        region,
        { FileSystemId: arn && idOf(arn) },
        'FileSystems',
      );
      return systems.map((system) => {
        const id = required(system, 'FileSystemId');
        const name = system.Name ? `${system.Name} (${id})` : id;
        return item(
          aws.arn('elasticfilesystem', region, `file-system/${id}`),
          name,
          region,
          { isEncrypted: system.Encrypted === true },
          system.CreationTime,
        );
      });
    },
  ),
};
