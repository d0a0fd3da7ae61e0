import type { ScanOptions } from '../../engine/platform.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { catalogue } from './catalogue.ts';
import type { SiteConnection } from './connection.ts';
import { siteAsset } from './define.ts';
import { targetOf } from './net/addresses.ts';
import { reachSite } from './net/site.ts';

export async function scanSite(
  connection: SiteConnection,
  options: ScanOptions,
): Promise<ScanResult> {
  const { name } = targetOf(connection);
  const client = await reachSite(connection, options.signal ?? new AbortController().signal);
  const root = siteAsset(name);
  return runScan(catalogue, { client, account: name, root, ancestorOf: () => root }, options);
}
