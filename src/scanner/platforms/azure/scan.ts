import type { AccountConnection } from '../../engine/multi-account.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import type { AssetRef } from '../../engine/read.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import type { TokenConnection } from '../../engine/token-api.ts';
import { byName, refuseToBegin } from '../cloud/accounts.ts';
import { CALLS } from './calls.ts';
import { catalogue } from './catalogue.ts';
import { ArmClient } from './client.ts';
import { outerId, refOf, subscriptionAsset } from './ids.ts';
import { openSubscription, subscriptionSchema } from './subscription.ts';

export async function listSubscriptions(
  connection: TokenConnection,
): Promise<{ account: string; name: string }[]> {
  const arm = new ArmClient(connection);
  try {
    const all = await arm
      .list('subscriptions', '/subscriptions', subscriptionSchema)
      .catch(refuseToBegin(CALLS.subscriptions.action));
    return byName(
      all.flatMap(({ account, name, isUsable }) => (isUsable ? { account, name } : [])),
    );
  } finally {
    arm.close();
  }
}

function ancestorOf({ resource, region }: AssetRef, kind: string): AssetRef {
  return { ...refOf(outerId(resource), region), kind };
}

export async function scanAzure(
  connection: AccountConnection,
  options: ScanOptions,
): Promise<ScanResult> {
  const arm = new ArmClient(connection, options.signal);
  try {
    const client = await openSubscription(arm, connection.account, options.signal);
    const { account, name } = client;
    const root = subscriptionAsset(account, name);
    return await runScan(catalogue, { client, account, root, ancestorOf }, options);
  } finally {
    arm.close();
  }
}
