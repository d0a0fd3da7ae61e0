import type { Listed } from '../../../engine/read.ts';
import type { Call } from '../calls.ts';
import { asStored, by, item, listing, regionOf } from '../define.ts';
import { AwsSession } from '../session.ts';

/** A listing whose one call serves both for a whole region and, given its ARN, for one asset. */
export function regional<Fact>(
  call: Call,
  kind: string,
  goneOn: string[],
  find: (aws: AwsSession, region: string, arn?: string) => Promise<Listed<Fact>[]>,
): ReturnType<typeof listing<Fact>> {
  return listing({
    ...by(call),
    on: 'region',
    lists: kind,
    goneOn,
    list: (aws, region) => find(aws, regionOf(region)),
    one: (aws, asset) => find(aws, regionOf(asset), asset.resource),
  });
}

/** A listing that yields only names, for kinds whose rules all need a further read of each asset. */
export function regionalNames(
  call: Call,
  kind: string,
  find: (
    aws: AwsSession,
    region: string,
  ) => Promise<{ arn: string; name: string; createdAt?: Date | undefined }[]>,
): ReturnType<typeof listing<{ name: string }>> {
  return listing({
    ...by(call),
    on: 'region',
    lists: kind,
    list: async (aws, parent) =>
      (await find(aws, regionOf(parent))).map(({ arn, name, createdAt }) =>
        item(arn, name, parent.region, { name }, createdAt),
      ),
    one: asStored,
  });
}
