import { SampleEstate } from '../../../../resources/sample-company/aws/estate.ts';
import { describeProduction } from '../../../../resources/sample-company/aws/production.ts';
import { describeStaging } from '../../../../resources/sample-company/aws/staging.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { scanRecorded } from '../../engine/recorded.ts';
import { catalogue } from './catalogue.ts';

export function sampleAccount(
  account: string,
  name: string,
  describe: (estate: SampleEstate) => void,
): SampleAccount {
  return {
    account,
    name,
    scan: async (loadedAt, options) => {
      const estate = new SampleEstate(account, loadedAt, options.now);
      describe(estate);
      return scanRecorded(catalogue, account, estate.assets, options);
    },
  };
}

export const SAMPLES = [
  sampleAccount('111122223333', 'Production', describeProduction),
  sampleAccount('444455556666', 'Staging', describeStaging),
];
