import {
  alertsAt,
  describeTenant,
  TENANT_ID,
  TENANT_NAME,
} from '../../../../resources/sample-company/halcyon.ts';
import type { RansomwareAlert } from '../../../shared/contract/halcyon.ts';
import type { SampleAccount } from '../../engine/platform.ts';
import { scanRecorded } from '../../engine/recorded.ts';
import { describeAlert } from './alert-feed.ts';
import { catalogue } from './catalogue.ts';

export { DEVICE_USERS } from '../../../../resources/sample-company/halcyon.ts';

export const SAMPLE: SampleAccount = {
  account: TENANT_ID,
  name: TENANT_NAME,
  scan: (loadedAt, options) =>
    scanRecorded(catalogue, TENANT_ID, describeTenant(loadedAt, options.now), options),
};

export function sampleAlerts(loadedAt: number): RansomwareAlert[] {
  return alertsAt(loadedAt, loadedAt).map(({ alert, device }) => describeAlert(alert, device));
}
