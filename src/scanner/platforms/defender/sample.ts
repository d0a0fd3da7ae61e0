import {
  describeTenant,
  TENANT_ID,
  TENANT_NAME,
} from '../../../../resources/sample-company/defender.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { scanRecorded } from '../../engine/recorded.ts';
import { catalogue } from './catalogue.ts';

export const SAMPLE: SampleAccount = {
  account: TENANT_ID,
  name: TENANT_NAME,
  scan: (loadedAt, options) =>
    scanRecorded(catalogue, TENANT_ID, describeTenant(loadedAt, options.now), options),
};
