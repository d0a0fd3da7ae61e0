import { ConnectionError } from '../../engine/connection-error.ts';
import { sortedSet } from '../../engine/order.ts';
import { notUnderstood, ReadError } from '../../engine/read.ts';
import { homeRegionOf } from './arn.ts';
import { nullIfUnread, required } from './failures.ts';
import { AwsSession } from './session.ts';

const REGION = /^[a-z]{2,4}(-[a-z]+)+-\d{1,2}$/;

/** Every region of the partition, and whether the account has it enabled. */
export function describeRegions(aws: AwsSession): Promise<Map<string, boolean>> {
  async function askIn(region: string): Promise<Map<string, boolean>> {
    const regions = await aws.list('ec2:DescribeRegions', region, { AllRegions: true }, 'Regions');
    if (regions.length === 0) throw notUnderstood('ec2:DescribeRegions', 'it has no regions.');
    return new Map(
      regions
        .filter(({ RegionName = '' }) => homeRegionOf(RegionName) === aws.identity.home)
        .map((found) => [required(found, 'RegionName'), found.OptInStatus !== 'not-opted-in']),
    );
  }

  return aws.once('regions', async () => {
    try {
      return await askIn(aws.identity.home);
    } catch (error) {
      // An organization may close the home region to everything but global services.
      const other = aws.chosenRegions.find((region) => region !== aws.identity.home);
      if (!other || !(error instanceof ReadError) || error.gap.cause !== 'denied') throw error;
      return askIn(other);
    }
  });
}

export function enabledOf(regions: ReadonlyMap<string, boolean>): string[] {
  return sortedSet([...regions].flatMap(([name, isEnabled]) => (isEnabled ? [name] : [])));
}

function unknownRegion(region: string, cure: string): ConnectionError {
  return new ConnectionError('region', `"${region}" is not an AWS region.`, cure);
}

/** A region becomes part of a host name, so its shape is checked before any call. */
export function checkRegionCodes(regions: readonly string[]): void {
  const odd = regions.find((region) => !REGION.test(region));
  if (odd !== undefined)
    throw unknownRegion(odd, 'Use region codes, such as us-east-1 or eu-west-2.');
}

function checkRegionsEnabled(chosen: readonly string[], known: ReadonlyMap<string, boolean>): void {
  const region = chosen.find((name) => !known.get(name));
  if (region === undefined) return;
  if (!known.has(region)) {
    throw unknownRegion(
      region,
      `Choose from this account's regions: ${enabledOf(known).join(', ')}.`,
    );
  }
  throw new ConnectionError(
    'region',
    `The region ${region} is not enabled in this account.`,
    'Leave it out, or enable it under Account, AWS Regions in the console.',
  );
}

/** The enabled regions, having checked that the chosen ones are among them; empty if AWS will not say. */
export async function confirmRegions(aws: AwsSession): Promise<string[]> {
  const known = await describeRegions(aws).catch(nullIfUnread);
  if (!known) return [];
  checkRegionsEnabled(aws.chosenRegions, known);
  return enabledOf(known);
}
