import type { ScanOptions } from '../../engine/platform.ts';
import type { AssetRef } from '../../engine/read.ts';
import type { Patience } from '../../engine/requester.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { catalogue } from './catalogue.ts';
import { type AwsConnection, withSession } from './connection.ts';
import { accountAsset, regionAsset, regionOf } from './define.ts';
import { confirmRegions } from './regions.ts';

export function scanAws(
  connection: AwsConnection,
  options: ScanOptions,
  patience?: Patience,
): Promise<ScanResult> {
  return withSession(connection, { signal: options.signal, patience }, async (aws) => {
    const { partition, account } = aws.identity;
    const root = accountAsset(partition, account);
    const ancestorOf = (asset: AssetRef): AssetRef => regionAsset(root, regionOf(asset));
    // A wrong region ends the scan, but the global services need not wait to hear that.
    const [result] = await Promise.all([
      runScan(
        catalogue,
        { client: aws, account, root, ancestorOf },
        { ...options, signal: aws.signal },
      ),
      !options.asset && aws.chosenRegions.length > 0 && confirmRegions(aws),
    ]);
    return result;
  });
}
