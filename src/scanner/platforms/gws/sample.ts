import { describeStudio } from '../../../../resources/sample-company/gws.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { scanRecorded } from '../../engine/recorded.ts';
import { catalogue } from './catalogue.ts';

const ACCOUNT = 'C00sample';

export const SAMPLE: SampleAccount = {
  account: ACCOUNT,
  name: 'studio.example',
  scan: (loadedAt, options) =>
    scanRecorded(catalogue, ACCOUNT, describeStudio(ACCOUNT, loadedAt, options.now), options),
};
