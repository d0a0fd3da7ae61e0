import type { ScanOptions } from '../../engine/platform.ts';
import type { AssetRef } from '../../engine/read.ts';
import type { Patience } from '../../engine/requester.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan, type Target } from '../../engine/scan.ts';
import { catalogue } from './catalogue.ts';
import { type AwsConnection, withSession } from './connection.ts';
import { accountAsset, regionAsset, regionOf } from './define.ts';
import { withEarlierResultsHidden } from './reads/config-results.ts';
import { confirmRegions } from './regions.ts';
import { configNoncompliant } from './rules/detection/config-noncompliant.ts';
import type { AwsSession } from './session.ts';

async function scanWithConfig(
  target: Target<AwsSession>,
  options: ScanOptions,
): Promise<ScanResult> {
  const rules = [...catalogue.rules, configNoncompliant];
  return withEarlierResultsHidden(await runScan({ ...catalogue, rules }, target, options));
}

/** Config's rule is still named in the result, with no assets, so that its earlier findings close. */
async function scanWithoutConfig(
  target: Target<AwsSession>,
  options: ScanOptions,
): Promise<ScanResult> {
  const { code, asset: kind } = configNoncompliant;
  if (options.asset?.kind === kind) {
    const nothing = { assets: [], findings: [], hidden: [], dataTimes: [] };
    return { platform: 'AWS', account: target.account, rules: [code], ...nothing };
  }
  const rules = options.rules?.filter((each) => each !== code);
  const result = await runScan(catalogue, target, { ...options, rules });
  const isAsked = !options.asset && (options.rules?.includes(code) ?? true);
  return isAsked ? { ...result, rules: [...result.rules, code] } : result;
}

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
      (connection.readsConfigResults ? scanWithConfig : scanWithoutConfig)(
        { client: aws, account, root, ancestorOf },
        { ...options, signal: aws.signal },
      ),
      !options.asset && aws.chosenRegions.length > 0 && confirmRegions(aws),
    ]);
    return result;
  });
}
