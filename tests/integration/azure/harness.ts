import { azure } from '../../../src/scanner/platforms/azure/platform.ts';
import { startAzure } from '../../support/azure/stand-in.ts';
import { AZURE_PRODUCTION } from '../../support/azure/subscription.ts';
import { scansOf } from '../../support/cloud/scans.ts';

export async function connect(options?: Parameters<typeof startAzure>[0]) {
  const arm = await startAzure(options);
  return { arm, subscription: arm.subscriptions[0]!, ...scansOf(azure, arm, AZURE_PRODUCTION) };
}
