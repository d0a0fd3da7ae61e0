import type { Instance } from '@aws-sdk/client-ec2';
import { sortedSet } from '../../../engine/order.ts';
import { idOf } from '../arn.ts';
import { type AwsReads, by, detail, listing, regionOf } from '../define.ts';
import type { AwsFacts } from '../facts.ts';
import { required } from '../failures.ts';
import { secretsInUserData } from '../secrets.ts';
import { AwsSession } from '../session.ts';
import { ec2Item } from './ec2-item.ts';
import { regional } from './regional.ts';

const PAGE = { MaxResults: 1000 };
const VOLUME_PAGE = { MaxResults: 500 };
const INSTANCE_GONE = ['InvalidInstanceID.NotFound'];
const SNAPSHOT_GONE = ['InvalidSnapshot.NotFound'];

function instanceFact(instance: Instance): AwsFacts['instance'] {
  const addresses = (instance.NetworkInterfaces ?? []).flatMap((card) => [
    card.Association?.PublicIp,
    ...(card.PrivateIpAddresses ?? []).map(({ Association }) => Association?.PublicIp),
  ]);
  return {
    state: required(required(instance, 'State'), 'Name'),
    isMetadataOn: instance.MetadataOptions?.HttpEndpoint !== 'disabled',
    requiresTokens: instance.MetadataOptions?.HttpTokens === 'required',
    publicAddresses: sortedSet(
      [instance.PublicIpAddress, ...addresses].flatMap((address) => address || []),
    ),
  };
}

async function describeVolumes(
  aws: AwsSession,
  region: string,
  id?: string,
): Promise<AwsFacts['regionVolumes']> {
  const volumes = await aws.list(
    'ec2:DescribeVolumes',
    region,
    id ? { VolumeIds: [id] } : VOLUME_PAGE,
    'Volumes',
  );
  return volumes
    .filter(({ State }) => State !== 'deleting' && State !== 'deleted')
    .map((volume) => {
      const about = {
        type: 'volume',
        id: required(volume, 'VolumeId'),
        tags: volume.Tags,
        createdAt: volume.CreateTime,
      };
      return ec2Item(aws, region, about, { isEncrypted: volume.Encrypted === true });
    });
}

export const computeReads: AwsReads<
  | 'instance'
  | 'userDataSecrets'
  | 'image'
  | 'snapshot'
  | 'snapshotSharedWith'
  | 'regionVolumes'
  | 'volume'
  | 'hasVolumes'
  | 'encryptsByDefault'
> = {
  instance: regional(
    'ec2:DescribeInstances',
    'instance',
    INSTANCE_GONE,
    async (aws, region, arn) => {
      const reservations = await aws.list(
        'ec2:DescribeInstances',
        region,
        arn ? { InstanceIds: [idOf(arn)] } : PAGE,
        'Reservations',
      );
      return reservations
        .flatMap((reservation) => required(reservation, 'Instances'))
        .map((instance) => {
          const about = {
            type: 'instance',
            id: required(instance, 'InstanceId'),
            tags: instance.Tags,
            createdAt: instance.LaunchTime,
          };
          return ec2Item(aws, region, about, instanceFact(instance));
        })
        .filter(({ fact }) => fact.state !== 'terminated' && fact.state !== 'shutting-down');
    },
  ),

  userDataSecrets: detail({
    ...by('ec2:DescribeInstanceAttribute'),
    on: 'instance',
    goneOn: INSTANCE_GONE,
    read: async (aws, instance) => {
      const reply = await aws.call('ec2:DescribeInstanceAttribute', regionOf(instance), {
        InstanceId: idOf(instance.resource),
        Attribute: 'userData',
      });
      required(reply, 'InstanceId');
      return secretsInUserData(reply.UserData?.Value ?? '');
    },
  }),

  image: regional(
    'ec2:DescribeImages',
    'image',
    ['InvalidAMIID.NotFound', 'InvalidAMIID.Unavailable'],
    async (aws, region, arn) => {
      const images = await aws.list(
        'ec2:DescribeImages',
        region,
        arn ? { ImageIds: [idOf(arn)] } : { Owners: ['self'], ...PAGE },
        'Images',
      );
      return images.map((image) => {
        const createdAt = image.CreationDate ? new Date(image.CreationDate) : undefined;
        const about = {
          type: 'image',
          id: required(image, 'ImageId'),
          tags: image.Tags,
          name: image.Name,
          createdAt,
        };
        return ec2Item(aws, region, about, { isPublic: required(image, 'Public') });
      });
    },
  ),

  snapshot: regional(
    'ec2:DescribeSnapshots',
    'ebs-snapshot',
    SNAPSHOT_GONE,
    async (aws, region, arn) => {
      const own = {
        OwnerIds: ['self'],
        Filters: [{ Name: 'owner-id', Values: [aws.identity.account] }],
        ...PAGE,
      };
      const snapshots = await aws.list(
        'ec2:DescribeSnapshots',
        region,
        arn ? { SnapshotIds: [idOf(arn)] } : own,
        'Snapshots',
      );
      return snapshots.map((snapshot) => {
        const about = {
          type: 'snapshot',
          id: required(snapshot, 'SnapshotId'),
          tags: snapshot.Tags,
          createdAt: snapshot.StartTime,
        };
        return ec2Item(aws, region, about, { isEncrypted: snapshot.Encrypted === true });
      });
    },
  ),

  snapshotSharedWith: detail({
    ...by('ec2:DescribeSnapshotAttribute'),
    on: 'ebs-snapshot',
    goneOn: SNAPSHOT_GONE,
    read: async (aws, snapshot) => {
      const reply = await aws.call('ec2:DescribeSnapshotAttribute', regionOf(snapshot), {
        SnapshotId: idOf(snapshot.resource),
        Attribute: 'createVolumePermission',
      });
      return sortedSet(
        required(reply, 'CreateVolumePermissions').map(
          (permission) => permission.Group ?? required(permission, 'UserId'),
        ),
      );
    },
  }),

  regionVolumes: detail({
    ...by('ec2:DescribeVolumes'),
    on: 'region',
    isTransient: true,
    read: (aws, region) => describeVolumes(aws, regionOf(region)),
  }),

  volume: listing({
    ...by('ec2:DescribeVolumes'),
    on: 'region',
    lists: 'ebs-volume',
    needs: ['regionVolumes'],
    goneOn: ['InvalidVolume.NotFound'],
    list: async (_aws, _region, { regionVolumes }) => regionVolumes,
    one: (aws, volume) => describeVolumes(aws, regionOf(volume), idOf(volume.resource)),
  }),

  hasVolumes: detail({
    ...by('ec2:DescribeVolumes'),
    on: 'region',
    needs: ['regionVolumes'],
    read: (_aws, _region, { regionVolumes }) => regionVolumes.length > 0,
    one: async (aws, region) => {
      const page = await aws.call('ec2:DescribeVolumes', regionOf(region), VOLUME_PAGE);
      return required(page, 'Volumes').length > 0 || Boolean(page.NextToken);
    },
  }),

  encryptsByDefault: detail({
    ...by('ec2:GetEbsEncryptionByDefault'),
    on: 'region',
    read: async (aws, region) =>
      required(
        await aws.call('ec2:GetEbsEncryptionByDefault', regionOf(region), {}),
        'EbsEncryptionByDefault',
      ),
  }),
};
