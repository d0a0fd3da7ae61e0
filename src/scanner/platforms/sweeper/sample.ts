import { describeSampleSite, SAMPLE_SITE } from '../../../../resources/sample-company/sweeper.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { scanRecorded } from '../../engine/recorded.ts';
import { catalogue } from './catalogue.ts';
import { siteAsset } from './define.ts';

export const SAMPLES: SampleAccount[] = [
  {
    account: SAMPLE_SITE,
    name: SAMPLE_SITE,
    scan: (loadedAt, options) => {
      const facts = describeSampleSite(loadedAt, options.now);
      return scanRecorded(catalogue, SAMPLE_SITE, [{ ...siteAsset(SAMPLE_SITE), facts }], options);
    },
  },
];
