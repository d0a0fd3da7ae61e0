import type { AdvancedEventSelector } from '@aws-sdk/client-cloudtrail';
import { sortBy } from '../../../engine/order.ts';
import { idOf, parseArn } from '../arn.ts';
import type { ReplyOf } from '../calls.ts';
import { type AwsReads, by, detail, item, listing, regionOf } from '../define.ts';
import type { AwsFacts, Trail } from '../facts.ts';
import { required } from '../failures.ts';
import { AwsSession } from '../session.ts';

type CoveringTrail = AwsFacts['coveringTrails'][number];

function selectsManagementWrites({ FieldSelectors = [] }: AdvancedEventSelector): boolean {
  const equals = (field: string): string[] | undefined =>
    FieldSelectors.find(({ Field }) => Field === field)?.Equals;
  return (
    Boolean(equals('eventCategory')?.includes('Management')) &&
    (equals('readOnly')?.includes('false') ?? true)
  );
}

/** A trail that records only reads misses every change, so it does not count. */
export function logsManagementWrites({
  EventSelectors = [],
  AdvancedEventSelectors = [],
}: Omit<ReplyOf<'cloudtrail:GetEventSelectors'>, '$metadata'>): boolean {
  // A trail with no selector has the default one, which takes all management events.
  if (EventSelectors.length + AdvancedEventSelectors.length === 0) return true;
  return (
    EventSelectors.some(
      (selector) =>
        selector.IncludeManagementEvents !== false && selector.ReadWriteType !== 'ReadOnly',
    ) || AdvancedEventSelectors.some(selectsManagementWrites)
  );
}

/** A trail whose bucket is gone or refuses it still says that it is logging. */
export function statusOf(
  status: Omit<ReplyOf<'cloudtrail:GetTrailStatus'>, '$metadata'>,
): Pick<CoveringTrail, 'isLogging' | 'cannotDeliver'> {
  const isLogging = required(status, 'IsLogging');
  return status.LatestDeliveryError ? { isLogging, cannotDeliver: true } : { isLogging };
}

export function isRecording({ isLogging, logsManagement, cannotDeliver }: CoveringTrail): boolean {
  return isLogging && logsManagement && !cannotDeliver;
}

function activityOf(aws: AwsSession, arn: string, { homeRegion }: Trail): Promise<CoveringTrail> {
  return aws.once(`trail ${arn}`, async () => {
    const [status, selectors] = await Promise.all([
      aws.call('cloudtrail:GetTrailStatus', homeRegion, { Name: arn }),
      aws.call('cloudtrail:GetEventSelectors', homeRegion, { TrailName: arn }),
    ]);
    required(selectors, 'TrailARN');
    return {
      arn,
      ...statusOf(status),
      logsManagement: logsManagementWrites(selectors),
    };
  });
}

/** One trail that logs settles the question, whatever could not be read of the others. */
async function coveringTrails(
  aws: AwsSession,
  trails: [string, Trail][],
): Promise<CoveringTrail[]> {
  const found: CoveringTrail[] = [];
  let failure: unknown;
  for (const [arn, trail] of sortBy(
    trails,
    ([arn, { isMultiRegion }]) => `${!isMultiRegion} ${arn}`,
  )) {
    try {
      const activity = await activityOf(aws, arn, trail);
      if (isRecording(activity)) return [activity];
      found.push(activity);
    } catch (error) {
      failure ??= error;
    }
  }
  if (failure !== undefined) throw failure;
  return found;
}

export const trailReads: AwsReads<'regionTrails' | 'trail' | 'coveringTrails'> = {
  regionTrails: detail({
    ...by('cloudtrail:DescribeTrails'),
    on: 'region',
    isTransient: true,
    read: async (aws, region) => {
      const trails = await aws.list(
        'cloudtrail:DescribeTrails',
        regionOf(region),
        { includeShadowTrails: true },
        'trailList',
      );
      return new Map(
        trails.map((trail) => [
          required(trail, 'TrailARN'),
          {
            homeRegion: required(trail, 'HomeRegion'),
            isMultiRegion: trail.IsMultiRegionTrail === true,
            isValidated: trail.LogFileValidationEnabled === true,
            kmsKey: trail.KmsKeyId || null,
          },
        ]),
      );
    },
  }),

  trail: listing({
    ...by('cloudtrail:DescribeTrails'),
    on: 'region',
    lists: 'trail',
    needs: ['regionTrails'],
    // An organization's trail is judged in the account that owns it.
    list: async (aws, { region }, { regionTrails }) =>
      [...regionTrails]
        .filter(
          ([arn, trail]) =>
            trail.homeRegion === region && parseArn(arn).account === aws.identity.account,
        )
        .map(([arn, trail]) => item(arn, idOf(arn), region, trail)),
  }),

  coveringTrails: detail({
    ...by('cloudtrail:GetTrailStatus'),
    on: 'region',
    needs: ['regionTrails'],
    read: (aws, { region }, { regionTrails }) =>
      coveringTrails(
        aws,
        [...regionTrails].filter(([, trail]) => trail.isMultiRegion || trail.homeRegion === region),
      ),
  }),
};
