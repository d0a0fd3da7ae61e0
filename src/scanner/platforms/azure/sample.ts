import { describeSubscription } from '../../../../resources/sample-company/azure.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { scanRecorded } from '../../engine/recorded.ts';
import { DAY } from '../../../shared/domain/time.ts';
import { catalogue } from './catalogue.ts';

const ACCOUNT = '00000000-1111-4222-8333-444444444444';
const NAME = 'Back office';

export const SAMPLE: SampleAccount = {
  account: ACCOUNT,
  name: NAME,
  scan: (loadedAt, options) => {
    const assets = describeSubscription(ACCOUNT, NAME, (loadedAt - options.now) / DAY);
    return scanRecorded(catalogue, ACCOUNT, assets, options);
  },
};
