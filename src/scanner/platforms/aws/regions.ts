import { sortedSet } from '../../engine/order.ts';
import { gapOf, ReadError } from '../../engine/read.ts';
import { required } from './failures.ts';
import { AwsSession } from './session.ts';

/** Every region of the partition, and whether the account has it enabled. */
export function describeRegions(aws: AwsSession): Promise<Map<string, boolean>> {
  async function askIn(region: string): Promise<Map<string, boolean>> {
    const regions = await aws.list('ec2:DescribeRegions', region, { AllRegions: true }, 'Regions');
    if (regions.length === 0)
      throw new ReadError(gapOf('it has no regions.', 'ec2:DescribeRegions'));
    return new Map(
      regions.map((found) => [required(found, 'RegionName'), found.OptInStatus !== 'not-opted-in']),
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
