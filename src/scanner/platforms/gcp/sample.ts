import { describeProject } from '../../../../resources/sample-company/gcp.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { scanRecorded } from '../../engine/recorded.ts';
import { catalogue } from './catalogue.ts';

const ACCOUNT = 'example-studio';
const NAME = 'Studio';

export const SAMPLE: SampleAccount = {
  account: ACCOUNT,
  name: NAME,
  scan: (loadedAt, options) =>
    scanRecorded(
      catalogue,
      ACCOUNT,
      describeProject(ACCOUNT, NAME, loadedAt, options.now),
      options,
    ),
};
