import type { DBInstance } from '@aws-sdk/client-rds';
import { sortedSet } from '../../../engine/order.ts';
import type { AssetRef, Listed } from '../../../engine/read.ts';
import { idOf, parseArn } from '../arn.ts';
import { type AwsReads, by, detail, item, regionOf } from '../define.ts';
import type { AwsFacts, Database } from '../facts.ts';
import { required } from '../failures.ts';
import { groupsOpening } from '../network.ts';
import { AwsSession } from '../session.ts';
import { regional } from './regional.ts';

const SNAPSHOT_GONE = ['DBSnapshotNotFoundFault', 'DBClusterSnapshotNotFoundFault'];

function databaseFact(instance: DBInstance): Database {
  return {
    engine: instance.Engine ?? 'unknown',
    isPublic: instance.PubliclyAccessible ?? null,
    port: instance.Endpoint?.Port ?? (instance.DbInstancePort || null),
    securityGroups: sortedSet(
      (instance.VpcSecurityGroups ?? []).map((group) => required(group, 'VpcSecurityGroupId')),
    ),
    isEncrypted: instance.StorageEncrypted === true,
    backupDays: instance.BackupRetentionPeriod ?? 0,
    isReplica: Boolean(
      instance.ReadReplicaSourceDBInstanceIdentifier ||
      instance.ReadReplicaSourceDBClusterIdentifier,
    ),
    hasDeletionProtection: instance.DeletionProtection === true,
    hasMinorUpgrades: instance.AutoMinorVersionUpgrade === true,
    cluster: instance.DBClusterIdentifier || null,
  };
}

async function instanceSnapshots(
  aws: AwsSession,
  region: string,
  id?: string,
): Promise<Listed<AwsFacts['dbSnapshot']>[]> {
  const snapshots = await aws.list(
    'rds:DescribeDBSnapshots',
    region,
    { SnapshotType: 'manual', DBSnapshotIdentifier: id },
    'DBSnapshots',
  );
  return snapshots.map((snapshot) =>
    item(
      required(snapshot, 'DBSnapshotArn'),
      required(snapshot, 'DBSnapshotIdentifier'),
      region,
      { isOfCluster: false },
      snapshot.SnapshotCreateTime,
    ),
  );
}

async function clusterSnapshots(
  aws: AwsSession,
  region: string,
  id?: string,
): Promise<Listed<AwsFacts['dbSnapshot']>[]> {
  const snapshots = await aws.list(
    'rds:DescribeDBClusterSnapshots',
    region,
    { SnapshotType: 'manual', DBClusterSnapshotIdentifier: id },
    'DBClusterSnapshots',
  );
  return snapshots.map((snapshot) =>
    item(
      required(snapshot, 'DBClusterSnapshotArn'),
      required(snapshot, 'DBClusterSnapshotIdentifier'),
      region,
      { isOfCluster: true },
      snapshot.SnapshotCreateTime,
    ),
  );
}

async function snapshotAttributes(
  aws: AwsSession,
  snapshot: AssetRef,
  isOfCluster: boolean,
): Promise<{ AttributeName?: string; AttributeValues?: string[] }[]> {
  if (isOfCluster) {
    const reply = await aws.call('rds:DescribeDBClusterSnapshotAttributes', regionOf(snapshot), {
      DBClusterSnapshotIdentifier: snapshot.name,
    });
    return required(reply, 'DBClusterSnapshotAttributesResult').DBClusterSnapshotAttributes ?? [];
  }
  const reply = await aws.call('rds:DescribeDBSnapshotAttributes', regionOf(snapshot), {
    DBSnapshotIdentifier: snapshot.name,
  });
  return required(reply, 'DBSnapshotAttributesResult').DBSnapshotAttributes ?? [];
}

function clusterProtection(aws: AwsSession, region: string): Promise<Map<string, boolean>> {
  return aws.once(`clusters ${region}`, async () => {
    const clusters = await aws.list('rds:DescribeDBClusters', region, {}, 'DBClusters');
    return new Map(
      clusters.map((cluster) => [
        required(cluster, 'DBClusterIdentifier'),
        cluster.DeletionProtection === true,
      ]),
    );
  });
}

export const rdsReads: AwsReads<
  'database' | 'databaseOpenGroups' | 'isDeletionProtected' | 'dbSnapshot' | 'dbSnapshotSharedWith'
> = {
  database: regional(
    'rds:DescribeDBInstances',
    'rds-instance',
    ['DBInstanceNotFoundFault'],
    async (aws, region, arn) => {
      const instances = await aws.list(
        'rds:DescribeDBInstances',
        region,
        { DBInstanceIdentifier: arn && idOf(arn) },
        'DBInstances',
      );
      return instances.map((instance) =>
        item(
          required(instance, 'DBInstanceArn'),
          required(instance, 'DBInstanceIdentifier'),
          region,
          databaseFact(instance),
          instance.InstanceCreateTime,
        ),
      );
    },
  ),

  databaseOpenGroups: detail({
    ...by('ec2:DescribeSecurityGroups'),
    on: 'rds-instance',
    needs: ['database', 'regionSecurityGroups'],
    read: (_aws, _asset, { database, regionSecurityGroups }) =>
      groupsOpening(database, regionSecurityGroups),
  }),

  isDeletionProtected: detail({
    ...by('rds:DescribeDBClusters'),
    on: 'rds-instance',
    needs: ['database'],
    read: async (aws, asset, { database: { cluster, hasDeletionProtection } }) => {
      if (cluster === null) return hasDeletionProtection;
      const isProtected = (await clusterProtection(aws, regionOf(asset))).get(cluster);
      if (isProtected === undefined) throw new Error(`it leaves out the cluster ${cluster}.`);
      return isProtected;
    },
  }),

  dbSnapshot: regional(
    'rds:DescribeDBSnapshots',
    'rds-snapshot',
    SNAPSHOT_GONE,
    async (aws, region, arn) => {
      if (!arn)
        return (
          await Promise.all([instanceSnapshots(aws, region), clusterSnapshots(aws, region)])
        ).flat();
      const find = parseArn(arn).resource.startsWith('cluster-snapshot:')
        ? clusterSnapshots
        : instanceSnapshots;
      return find(aws, region, idOf(arn));
    },
  ),

  dbSnapshotSharedWith: detail({
    ...by('rds:DescribeDBSnapshotAttributes'),
    on: 'rds-snapshot',
    needs: ['dbSnapshot'],
    goneOn: SNAPSHOT_GONE,
    read: async (aws, snapshot, { dbSnapshot }) => {
      const attributes = await snapshotAttributes(aws, snapshot, dbSnapshot.isOfCluster);
      return sortedSet(
        attributes.flatMap(({ AttributeName, AttributeValues = [] }) =>
          AttributeName === 'restore' ? AttributeValues : [],
        ),
      );
    },
  }),
};
