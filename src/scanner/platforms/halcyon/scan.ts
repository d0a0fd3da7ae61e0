import { assetRef } from '../../engine/asset-ref.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { catalogue } from './catalogue.ts';
import { HalcyonClient } from './client.ts';
import type { HalcyonConnection } from './connection.ts';
import { tenantIdOf } from './tenant.ts';

export async function scanTenant(
  connection: HalcyonConnection,
  options: ScanOptions,
): Promise<ScanResult> {
  const client = new HalcyonClient(connection, options);
  try {
    const account = await tenantIdOf(client, connection).catch((error: unknown) => {
      options.signal?.throwIfAborted();
      throw error;
    });
    const root = assetRef('tenant', account, `Tenant ${account}`);
    return await runScan(catalogue, { client, account, root, ancestorOf: () => root }, options);
  } finally {
    client.close();
  }
}
