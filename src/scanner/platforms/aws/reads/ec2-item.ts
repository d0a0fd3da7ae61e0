import type { Tag } from '@aws-sdk/client-ec2';
import type { Listed } from '../../../engine/read.ts';
import { item } from '../define.ts';
import { AwsSession } from '../session.ts';

/** An EC2 asset, named by its Name tag where it has one. Snapshots and images have no account in their ARNs. */
export function ec2Item<Fact>(
  aws: AwsSession,
  region: string,
  about: {
    type: string;
    id: string;
    tags: Tag[] | undefined;
    name?: string | undefined;
    createdAt?: Date | undefined;
  },
  fact: Fact,
): Listed<Fact> & { fact: Fact } {
  const { type, id, tags, name, createdAt } = about;
  const label = tags?.find(({ Key }) => Key === 'Name')?.Value || name;
  const arn = aws.arn(
    'ec2',
    region,
    `${type}/${id}`,
    ['snapshot', 'image'].includes(type) ? '' : undefined,
  );
  return item(arn, label ? `${label} (${id})` : id, region, fact, createdAt);
}
